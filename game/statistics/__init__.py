"""A player's profile, statistics and achievements. All is read from their games, not stored."""
