"""Where each card lies."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from game.engine.cards import RUNS_TO_WIN, Card

COLUMN_COUNT = 10
OPENING_HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
OPENING_FACE_DOWN = tuple(height - 1 for height in OPENING_HEIGHTS)

# A card's id is its place in the deal. It says nothing of the face, so anyone may see it.
CardId: TypeAlias = int
Pile: TypeAlias = tuple[CardId, ...]


class Board(NamedTuple):
    """Piles of card ids, and the deck that gives each id its face."""

    deck: tuple[Card, ...]
    columns: tuple[Pile, ...]  # covered end first
    face_down: tuple[int, ...]
    stock: Pile  # in dealing order
    runs: tuple[Pile, ...]  # off the table, King first

    @classmethod
    def lay_out(
        cls,
        columns: Sequence[Sequence[Card]],
        face_down: Sequence[int],
        stock: Sequence[Card],
        runs: Sequence[Sequence[Card]] = (),
    ) -> "Board":
        deck = tuple(card for pile in (*columns, stock, *runs) for card in pile)
        ids = iter(range(len(deck)))

        def number(pile: Sequence[Card]) -> Pile:
            return tuple(islice(ids, len(pile)))

        return cls(
            deck,
            tuple(map(number, columns)),
            tuple(face_down),
            number(stock),
            tuple(map(number, runs)),
        )

    @property
    def won(self) -> bool:
        return len(self.runs) == RUNS_TO_WIN

    @property
    def deals_left(self) -> int:
        return len(self.stock) // COLUMN_COUNT

    def cards(self, pile: Pile) -> list[Card]:
        return [self.deck[card] for card in pile]

    def face_up_in(self, column: int) -> Pile:
        return self.columns[column][self.face_down[column] :]

    def face_up(self) -> frozenset[CardId]:
        """Every card that the player can see, removed runs included."""
        shown: list[CardId] = []
        for column, hidden in zip(self.columns, self.face_down, strict=True):
            shown += column[hidden:]
        for run in self.runs:
            shown += run
        return frozenset(shown)

    def run_length(self, column: int) -> int:
        """How many cards at the end of a column can move together."""
        cards, deck = self.face_up_in(column), self.deck
        length = min(1, len(cards))
        while length < len(cards) and deck[cards[-length]].continues(deck[cards[-length - 1]]):
            length += 1
        return length
