"""The search for a win with every card known, and the review of a game that is built on it."""
