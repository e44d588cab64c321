"""Checks that a person played a game, not knowing its cards (docs/developers/algorithms.md).

`evidence.gather` reads one game, and `verdicts.judge` weighs a player's recent evidence. Both are
quick enough for a web process. Only `programs` needs numba.
"""
