"""Puzzles on the site: their stock, the judging of a line, and ratings."""
