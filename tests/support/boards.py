"""Boards written as diagrams."""

from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import Card

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def cards(text):
    return [Card.parse(card) for card in text.split()]


def board(*columns, stock="", runs=0, filler="KH"):
    """`"4H 2S | 9S 8S"` has two cards face down. Columns that are left out hold `filler`."""
    parts = [column.rpartition("|") for column in (*columns, *[filler] * COLUMN_COUNT)]
    parts = parts[:COLUMN_COUNT]
    return Board.lay_out(
        [cards(f"{hidden} {shown}") for hidden, _, shown in parts],
        [len(hidden.split()) for hidden, _, _ in parts],
        cards(stock),
        [cards(f"{KING_TO_TWO} AS")] * runs,
    )


def column(board, index):
    """A column in the form that `board` reads."""
    names = [str(card) for card in board.cards(board.columns[index])]
    if hidden := board.face_down[index]:
        names.insert(hidden, "|")
    return " ".join(names)
