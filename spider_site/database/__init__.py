"""Migrations and other care of the database as a whole."""
