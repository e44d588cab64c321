"""Puzzles on the site: their supply, the judging of a line, and ratings."""
