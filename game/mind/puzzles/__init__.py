"""Puzzles: positions from played games, each with a goal and a line that is proven shortest."""
