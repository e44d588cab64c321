"""Turning environment variables into Django's settings, and checking the result."""
