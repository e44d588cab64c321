"""For each goal, a lower bound on the moves needed. It is 0 exactly when the goal is met.

The bounds rest on two facts: a move takes at most one piece off any column, and joins at most two
cards. A complete run under other cards would break the first, but play never leaves one there.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import TypeAlias

from game.engine.cards import KING, RUN_LENGTH, SUITS
from game.mind.puzzles.puzzle import Goal
from game.mind.tables import FACES, SUIT_STRIDE, UNKNOWN, Table

Bound: TypeAlias = Callable[[Table], int]

NEVER = 99
_CACHED_COLUMNS = 2**15

# A set of faces has a bit for each. One integer holds a set for each depth, in layers.
_LAYER = FACES
_DEPTHS = 8
_ALL_LAYERS = sum(1 << _LAYER * depth for depth in range(_DEPTHS))
_WHOLE_SUITS = [((1 << KING) - 1) << SUIT_STRIDE * suit + 1 for suit in range(len(SUITS))]


def bound_for(goal: Goal, start: Table, unseen: bytes) -> Bound:
    """For lines from `start` on which a turned card has one of the `unseen` faces, if any."""
    gaps, cards = start.count(b""), sum(map(len, start))

    def to_turn(table: Table) -> int:
        return min(map(_pieces_over_hidden, table))

    def to_empty(table: Table) -> int:
        return sorted(
            len(pieces(column)) if unseen or UNKNOWN not in column else NEVER for column in table
        )[gaps]

    def to_complete(table: Table) -> int:
        if sum(map(len, table)) < cards:
            return 0
        links = reduce(or_, map(_links, table))
        within_reach = reduce(or_, [_within_reach(column, unseen) for column in table])
        return min(_to_complete(suit, links, within_reach) for suit in _WHOLE_SUITS)

    return {"turn": to_turn, "column": to_empty, "run": to_complete}[goal]


@lru_cache(_CACHED_COLUMNS)
def pieces(column: bytes) -> tuple[bytes, ...]:
    """The column's runs, from its open end. Each face-down card is a piece too."""
    cuts = [at for at in range(len(column)) if not (at and column[at - 1] == column[at] + 1)]
    return tuple(column[start:end] for start, end in pairwise([*cuts, len(column)]))[::-1]


@lru_cache(_CACHED_COLUMNS)
def _pieces_over_hidden(column: bytes) -> int:
    hidden = column.count(UNKNOWN)
    return len(pieces(column)) - hidden if hidden else NEVER


@lru_cache(_CACHED_COLUMNS)
def _links(column: bytes) -> int:
    """The faces that lie on the next of their suit."""
    return reduce(or_, (1 << face for piece in pieces(column) for face in piece[1:]), 0)


@lru_cache(_CACHED_COLUMNS)
def _within_reach(column: bytes, unseen: bytes) -> int:
    """Layer n has the faces that lie under at most n pieces of other suits."""
    layers = 0
    suits_above: list[int] = []
    for piece in pieces(column):
        for face in piece if piece[0] != UNKNOWN else unseen:
            depth = len(suits_above) - suits_above.count(face // SUIT_STRIDE)
            layers |= _ALL_LAYERS << _LAYER * min(depth, _DEPTHS - 1) + face
        if piece[0] == UNKNOWN:
            break
        suits_above.append(piece[0] // SUIT_STRIDE)
    return layers


def _to_complete(suit: int, links: int, within_reach: int) -> int:
    """The links that the suit lacks, plus the moves of other suits that free its deepest rank."""
    for depth in range(_DEPTHS):
        if within_reach >> _LAYER * depth & suit == suit:
            return depth + max(1, RUN_LENGTH - 1 - (links & suit).bit_count())
    return NEVER
