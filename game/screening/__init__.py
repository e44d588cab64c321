"""Checks that a person played a game, without knowing its cards. docs/fair-play.md explains them.

`evidence.gather` reads one game, and `verdicts.judge` weighs a player's recent evidence. Both are
quick enough for a web process. Only `programs` needs numba.
"""
