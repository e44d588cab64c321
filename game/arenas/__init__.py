"""Arenas: tournaments in which players are paired again as soon as they are free."""
