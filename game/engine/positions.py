"""A board written out in full, hidden cards and all, as game records give it."""

from collections import Counter

import msgspec

from game.engine.board import COLUMN_COUNT, Board, Pile
from game.engine.cards import KING, Card, SuitCount, ace_to_king, pack
from game.engine.record_faults import BadRecord, RecordFault
from game.engine.rules import settle

FULL_STOCK = 50


class Position(msgspec.Struct, frozen=True):
    columns: list[list[str]]
    face_down: list[int]
    stock: list[str]

    @classmethod
    def of(cls, board: Board) -> "Position":
        def spell(pile: Pile) -> list[str]:
            return [str(card) for card in board.cards(pile)]

        return cls(list(map(spell, board.columns)), list(board.face_down), spell(board.stock))

    def board(self, suits: SuitCount) -> Board:
        """Raises `Malformed` unless these are the cards of a game with that many suits."""
        self._check_shape()
        columns = [[_card(text) for text in column] for column in self.columns]
        stock = [_card(text) for text in self.stock]
        runs = _removed_runs([card for pile in (*columns, stock) for card in pile], suits)
        return settle(Board.lay_out(columns, self.face_down, stock, runs))

    def _check_shape(self) -> None:
        if len(self.columns) != COLUMN_COUNT or len(self.face_down) != COLUMN_COUNT:
            raise BadRecord(RecordFault.NOT_TEN_COLUMNS)
        for index, (column, hidden) in enumerate(zip(self.columns, self.face_down, strict=True)):
            if not 0 <= hidden <= max(0, len(column) - 1):
                raise BadRecord(
                    RecordFault.BAD_FACE_DOWN, column=index, hidden=hidden, cards=len(column)
                )
        if len(self.stock) % COLUMN_COUNT or len(self.stock) > FULL_STOCK:
            raise BadRecord(RecordFault.BAD_STOCK, cards=len(self.stock))


def _card(text: str) -> Card:
    try:
        return Card.parse(text)
    except ValueError:
        raise BadRecord(RecordFault.NOT_A_CARD, value=text) from None


def _removed_runs(present: list[Card], suits: SuitCount) -> list[list[Card]]:
    whole = Counter(pack(suits))
    if surplus := Counter(present) - whole:
        raise BadRecord(RecordFault.SURPLUS_CARD, card=str(next(iter(surplus))), suits=suits)
    missing = whole - Counter(present)
    runs = [ace_to_king(card.suit)[::-1] for card in missing.elements() if card.rank == KING]
    missing.subtract(card for run in runs for card in run)
    if odd := [card for card, number in missing.items() if number]:
        raise BadRecord(RecordFault.BROKEN_RUN, card=str(odd[0]))
    return runs
