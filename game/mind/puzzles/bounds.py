"""For each goal, a number of moves that no line can beat. It is 0 exactly when the goal is met.

They rest on two facts: a move takes at most one piece off any column, and joins at most two cards.
A run that lies complete under other cards would break the first, but play never leaves one there.
"""

from collections.abc import Callable
from functools import lru_cache, reduce
from operator import or_
from typing import TypeAlias

from game.engine.cards import KING, RUN_LENGTH, SUITS
from game.mind.puzzles.layouts import CACHED_COLUMNS, HIDDEN, SUIT_STRIDE, Layout, pieces
from game.mind.puzzles.puzzle import Goal

Bound: TypeAlias = Callable[[Layout], int]

NEVER = 99

# Sets of faces are bits. An integer holds several such sets, in layers.
_LAYER = SUIT_STRIDE * len(SUITS)
_DEPTHS = 8
_ALL_LAYERS = sum(1 << _LAYER * depth for depth in range(_DEPTHS))
_WHOLE_SUITS = [((1 << KING) - 1) << SUIT_STRIDE * suit + 1 for suit in range(len(SUITS))]


def bound_for(goal: Goal, start: Layout, unseen: bytes) -> Bound:
    """For lines from `start` on which a turned card has one of the `unseen` faces, if any."""
    gaps, cards = start.count(b""), sum(map(len, start))

    def to_turn(layout: Layout) -> int:
        return min(map(_pieces_over_hidden, layout))

    def to_empty(layout: Layout) -> int:
        return sorted(
            len(pieces(column)) if unseen or HIDDEN not in column else NEVER for column in layout
        )[gaps]

    def to_complete(layout: Layout) -> int:
        if sum(map(len, layout)) < cards:
            return 0
        links = reduce(or_, map(_links, layout))
        within_reach = reduce(or_, [_within_reach(column, unseen) for column in layout])
        return min(_to_complete(suit, links, within_reach) for suit in _WHOLE_SUITS)

    return {"turn": to_turn, "column": to_empty, "run": to_complete}[goal]


@lru_cache(CACHED_COLUMNS)
def _pieces_over_hidden(column: bytes) -> int:
    hidden = column.count(HIDDEN)
    return len(pieces(column)) - hidden if hidden else NEVER


@lru_cache(CACHED_COLUMNS)
def _links(column: bytes) -> int:
    """The faces that lie on the next of their suit."""
    return reduce(or_, (1 << face for piece in pieces(column) for face in piece[1:]), 0)


@lru_cache(CACHED_COLUMNS)
def _within_reach(column: bytes, unseen: bytes) -> int:
    """Layer n has the faces that lie under at most n pieces of other suits."""
    layers = 0
    suits_above: list[int] = []
    for piece in pieces(column):
        for face in piece if piece[0] != HIDDEN else unseen:
            depth = len(suits_above) - suits_above.count(face // SUIT_STRIDE)
            layers |= _ALL_LAYERS << _LAYER * min(depth, _DEPTHS - 1) + face
        if piece[0] == HIDDEN:
            break
        suits_above.append(piece[0] // SUIT_STRIDE)
    return layers


def _to_complete(suit: int, links: int, within_reach: int) -> int:
    """The links that the suit lacks, plus the moves of other suits that free its deepest rank."""
    for depth in range(_DEPTHS):
        if within_reach >> _LAYER * depth & suit == suit:
            return depth + max(1, RUN_LENGTH - 1 - (links & suit).bit_count())
    return NEVER
