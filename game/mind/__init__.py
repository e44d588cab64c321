"""Everything that thinks about a game: the hints, the bots, the coach, the solver and the puzzles.

Web processes must not load numba, so no `__init__` imports anything. `search`, `solver`, and what
is built on them (`bots`, `grading`, `coach`, `puzzles.mining`) need numba. The rest does not.
"""
