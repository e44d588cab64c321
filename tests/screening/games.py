"""Games that the screening tests share."""

from functools import cache

import msgspec

from game.engine.actions import Action
from game.engine.deals import deal
from game.mind.solver.search import solve
from tools.harness import winning

OPENING = deal(winning.SEED, 1)
WIN = msgspec.convert(winning.ACTIONS, list[Action])


@cache
def solved(seed, suits):
    """A deal and the solver's win."""
    board = deal(seed, suits)
    return board, solve(board, float("inf"))
