"""How bad a table looks. The hints and the bots share this one opinion."""

from functools import lru_cache
from itertools import pairwise

from game.engine.advice.sight import RANK, UNKNOWN, Table
from game.engine.cards import KING

MOVE = 1
DEAL = 300
_FACE_DOWN = (0, 90, 160, 220, 275, 325)
_OTHER_SUIT = 40
_OUT_OF_ORDER = 80
_COLUMN_IN_USE = 120
_KING_AT_BASE = -40


@lru_cache(maxsize=8192)
def column_cost(column: bytes) -> int:
    if not column:
        return 0
    hidden = column.count(UNKNOWN)
    cost = _COLUMN_IN_USE + _FACE_DOWN[min(hidden, 5)]
    if column[0] & RANK == KING:
        cost += _KING_AT_BASE
    for lower, upper in pairwise(column[hidden:]):
        if lower != upper + 1:
            cost += _OTHER_SUIT if lower & RANK == (upper & RANK) + 1 else _OUT_OF_ORDER
    return cost + (_OUT_OF_ORDER if hidden < len(column) and hidden else 0)


def cost(table: Table) -> int:
    return sum(map(column_cost, table))
