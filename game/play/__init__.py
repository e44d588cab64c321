"""One player's game: its deal, its log of actions and its result."""
