"""A position with only the cards that can be seen, and the text that names it in an address.

The text is the number of suits, the suits of the completed runs, and the ten columns, joined by
hyphens. A column has an `x` for each face-down card, then its other cards: `2-SH-xxKS-9H8H-…`.
The stock holds whatever is left.
"""

import re
from collections import Counter
from collections.abc import Iterable, Set
from itertools import islice
from typing import NamedTuple, cast

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import COLUMN_COUNT, Board, CardId
from game.engine.cards import (
    CARD_COUNT,
    RANKS,
    RUN_LENGTH,
    SUITS,
    Card,
    SuitCount,
    ace_to_king,
    pack,
)
from game.engine.errors import Illegal, Malformed, Reason
from game.engine.positions import FULL_STOCK

LONGEST_TEXT = 2 * CARD_COUNT + COLUMN_COUNT + 2
_TEXT = re.compile(rf"[124]-[{SUITS}]*(-x*([{RANKS}][{SUITS}])*){{{COLUMN_COUNT}}}")


class NothingFaceUp(Malformed):
    def __init__(self, column: int) -> None:
        super().__init__(f"column {column} ends with a face-down card")
        self.column = column


class TooMany(Malformed):
    def __init__(self, card: Card) -> None:
        super().__init__(f"there are too many {card}")
        self.card = card


class WrongTotal(Malformed):
    def __init__(self, cards: int) -> None:
        super().__init__(f"{cards} cards leave no whole number of rows for the stock")
        self.cards = cards


class RunOnTable(Malformed):
    def __init__(self) -> None:
        super().__init__("a column ends with a complete run")


class VisiblePosition(NamedTuple):
    suits: SuitCount
    runs: str  # the suit of each
    face_down: tuple[int, ...]
    face_up: tuple[tuple[Card, ...], ...]

    @classmethod
    def of(cls, board: Board) -> "VisiblePosition":
        return cls(
            cast(SuitCount, len({card.suit for card in board.deck})),
            "".join(board.deck[run[0]].suit for run in board.runs),
            board.face_down,
            tuple(tuple(board.cards(board.face_up_in(column))) for column in rules.COLUMNS),
        )

    @classmethod
    def parse(cls, text: str) -> "VisiblePosition":
        """Raises `Malformed` unless a game could hold this position."""
        if len(text) > LONGEST_TEXT or not _TEXT.fullmatch(text):
            raise Malformed("this is not a position's text")
        suits, runs, *columns = text.split("-")
        position = cls(
            cast(SuitCount, int(suits)),
            runs,
            tuple(column.count("x") for column in columns),
            tuple(tuple(map(Card.parse, re.findall("[^x].", column))) for column in columns),
        )
        position.board()
        return position

    def __str__(self) -> str:
        columns = zip(self.face_down, self.face_up, strict=True)
        spelled = ("x" * hidden + "".join(map(str, cards)) for hidden, cards in columns)
        return "-".join([str(self.suits), "".join(sorted(self.runs)), *spelled])

    def outline(self) -> str:
        """The same for positions that differ only in suits, or in the order of their columns."""
        columns = str(self).split("-")[2:]
        return "-".join(sorted(re.sub(f"[{SUITS}]", "", column) for column in columns))

    def shown(self) -> list[Card]:
        """The face-up cards, with those of the completed runs."""
        return [card for pile in (*self.face_up, *map(ace_to_king, self.runs)) for card in pile]

    def board(self) -> Board:
        """The unseen cards are laid in order, so they tell nothing. Raises `Malformed`."""
        whole, shown = Counter(pack(self.suits)), Counter(self.shown())
        if surplus := shown - whole:
            raise TooMany(next(iter(surplus)))
        for column, (hidden, cards) in enumerate(zip(self.face_down, self.face_up, strict=True)):
            if hidden and not cards:
                raise NothingFaceUp(column)
        counted = sum(map(len, self.face_up)) + sum(self.face_down) + RUN_LENGTH * len(self.runs)
        if CARD_COUNT - counted not in range(0, FULL_STOCK + 1, COLUMN_COUNT):
            raise WrongTotal(counted)
        unseen = iter(sorted((whole - shown).elements()))
        piles = zip(self.face_down, self.face_up, strict=True)
        columns = [[*islice(unseen, hidden), *cards] for hidden, cards in piles]
        runs = [ace_to_king(suit)[::-1] for suit in self.runs]
        board = Board.lay_out(columns, self.face_down, list(unseen), runs)
        if rules.settle(board) != board:
            raise RunOnTable
        return board


def play_known(board: Board, line: Iterable[Move | DealRow], known: Set[CardId]) -> Board:
    """The board after a line, of which only the last action may show an unknown card.

    Raises `Illegal`, for a reason that never depends on such a card's face.
    """
    for action in line:
        if not board.face_up() <= known:
            raise Illegal(Reason.FACE_DOWN)
        board = rules.apply(board, action)
    return board
