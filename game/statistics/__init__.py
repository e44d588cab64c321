"""A player's own statistics. Nothing is stored: all is read from their games."""
