"""Finding a win with every card known. Finding none never shows that there is none."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import cycle
from typing import TypeAlias

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.deals import deal
from game.mind.solver.beam import BeamSearch, OutOfTime
from game.mind.solver.states import Costs

Win: TypeAlias = list[Move | DealRow]

NARROWEST = 64
WIDEST = 32768
# A deal that one set of costs cannot win is often won with another.
_COST_SETS = (
    Costs(),
    Costs(face_down=0),
    Costs(on_table=220, king_on_table=170),
    Costs(on_higher=70, on_lower=160, face_down=10),
    Costs(face_down=80),
)
_SHORTENINGS = ((256, 50), (1024, 45))  # the width and the cost of a move, for each attempt


def solve(board: Board, seconds: float, widest: int = WIDEST) -> Win | None:
    """Search with a beam that widens until it wins, or time or width runs out."""
    deadline = time.monotonic() + seconds
    width, cost_sets = NARROWEST, cycle(_COST_SETS)
    with suppress(OutOfTime):
        while width <= widest:
            if (win := BeamSearch(board, width, next(cost_sets), deadline).run()) is not None:
                return _verified(board, win)
            width += width // 2
    return None


def shorten(board: Board, win: Win, seconds: float) -> Win:
    """A win no longer than this one, from searches that charge for each move."""
    deadline = time.monotonic() + seconds
    with suppress(OutOfTime):
        for width, move_cost in _SHORTENINGS:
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
