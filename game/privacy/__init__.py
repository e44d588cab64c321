"""A player's right to take their data away, and to leave."""
