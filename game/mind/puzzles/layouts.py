"""The columns as a player sees them, and every move between them. No hidden card has a face here.

A card is a byte, one less than the card that it continues. A column that ends with `HIDDEN` has
just turned a card, which could be any that the player has not seen.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from game.engine.board import Board
from game.engine.cards import RUN_LENGTH, SUITS, Card

Layout: TypeAlias = tuple[bytes, ...]
Step: TypeAlias = tuple[int, int, int]  # source, count, target

HIDDEN = 0
SUIT_STRIDE = 16
CACHED_COLUMNS = 2**15


def _face(card: Card) -> int:
    return SUIT_STRIDE * SUITS.index(card.suit) + card.rank


def layout_of(board: Board) -> Layout:
    return tuple(
        bytes([HIDDEN] * hidden + [_face(card) for card in board.cards(column[hidden:])])
        for column, hidden in zip(board.columns, board.face_down, strict=True)
    )


def unseen_faces(board: Board) -> bytes:
    seen = board.face_up()
    return bytes({_face(card) for index, card in enumerate(board.deck) if index not in seen})


@lru_cache(CACHED_COLUMNS)
def pieces(column: bytes) -> tuple[bytes, ...]:
    """The column cut into what moves as one, from its free end. A hidden card is a piece."""
    cuts = [
        index
        for index in range(len(column))
        if not (index and column[index] and column[index - 1] == column[index] + 1)
    ]
    ends = [*cuts[1:], len(column)]
    return tuple(column[start:end] for start, end in zip(cuts, ends, strict=False))[::-1]


def unordered(layout: Layout) -> Layout:
    """With no deal to come, the order of the columns changes nothing."""
    return tuple(sorted(layout))


def has_turned(layout: Layout) -> bool:
    return any(column and column[-1] == HIDDEN for column in layout)


def with_faces(layout: Layout, faces: bytes) -> Iterator[Layout]:
    """Each way in which the cards just turned could have these faces. If none was, the layout."""
    return product(
        *(
            [column[:-1] + bytes([face]) for face in faces]
            if column and column[-1] == HIDDEN
            else [column]
            for column in layout
        )
    )


def successors(layout: Layout) -> Iterator[tuple[Step, Layout]]:
    """Every legal move, except that one empty column stands for them all."""
    ending_with: list[list[int]] = [[] for _ in range(SUIT_STRIDE)]
    for index, column in enumerate(layout):
        if column:
            ending_with[column[-1] % SUIT_STRIDE].append(index)
    gap = [layout.index(b"")] if b"" in layout else []
    for source, column in enumerate(layout):
        for count in range(1, len(pieces(column)[0]) + 1) if column else ():
            for target in ending_with[column[-count] % SUIT_STRIDE + 1] + gap:
                after = list(layout)
                after[source] = column[:-count]
                after[target] = _cleared(layout[target] + column[-count:])
                yield (source, count, target), tuple(after)


def _cleared(column: bytes) -> bytes:
    return column[:-RUN_LENGTH] if len(pieces(column)[0]) == RUN_LENGTH else column
