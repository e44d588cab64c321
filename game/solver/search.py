"""Finding a win with every card known. Finding none never shows that there is none."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import TypeAlias

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.deals import deal
from game.solver.beam import BeamSearch, OutOfTime
from game.solver.states import Costs

Win: TypeAlias = list[Move | DealRow]

NARROWEST = 64
WIDEST = 32768
_HURRIED = ((256, 50), (1024, 45))  # the width and the cost of a move, for each shortening


def solve(board: Board, seconds: float, widest: int = WIDEST) -> Win | None:
    """Search with a beam that doubles in width until it wins, or time or width runs out."""
    deadline = time.monotonic() + seconds
    width = NARROWEST
    with suppress(OutOfTime):
        while width <= widest:
            if (win := BeamSearch(board, width, Costs(), deadline).run()) is not None:
                return _verified(board, win)
            width *= 2
    return None


def shorten(board: Board, win: Win, seconds: float) -> Win:
    """A win no longer than this one, from searches that charge for each move."""
    deadline = time.monotonic() + seconds
    with suppress(OutOfTime):
        for width, move_cost in _HURRIED:
            other = BeamSearch(board, width, Costs(move=move_cost), deadline).run()
            if other is not None and len(other) < len(win):
                win = _verified(board, other)
    return win


def warm_up() -> None:
    """Compile the search or load it from the cache, so that no time limit pays for that."""
    solve(deal("warm-up", 1), float("inf"))


def _verified(board: Board, actions: Sequence[Move | DealRow]) -> Win:
    if not reduce(rules.apply, actions, board).won:
        raise AssertionError("the engine does not accept the solver's win")
    return list(actions)
