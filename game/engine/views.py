"""What may be sent to a client. Nothing else in the site turns cards into client data."""

from collections.abc import Iterable

import msgspec

from game.engine.board import Board, CardId, Pile
from game.engine.cards import CARD_TEXT


class BoardView(msgspec.Struct, frozen=True):
    """Piles of card ids. `faces[id]` is the card, or null if this viewer may not know it."""

    columns: tuple[Pile, ...]
    face_down: tuple[int, ...]
    stock: Pile
    runs: tuple[Pile, ...]
    faces: list[str | None]


class Shape(msgspec.Struct, frozen=True):
    """All that a racer may know of a rival's board."""

    heights: tuple[int, ...]
    face_down: tuple[int, ...]
    runs: int
    deals_left: int


def view(board: Board, known: Iterable[CardId]) -> BoardView:
    deck = board.deck
    faces: list[str | None] = [None] * len(deck)
    for card in known:
        faces[card] = CARD_TEXT[deck[card]]
    return BoardView(board.columns, board.face_down, board.stock, board.runs, faces)


class FaceUpViews:
    """Views of one game's face-up cards, which share their faces until a card is turned."""

    def __init__(self) -> None:
        self._hidden: object = None
        self._faces: list[str | None] = []

    def of(self, board: Board) -> BoardView:
        # Hidden cards never move, so these counts identify them.
        hidden = (board.face_down, len(board.stock))
        if hidden != self._hidden:
            self._hidden, self._faces = hidden, view(board, board.face_up()).faces
        return BoardView(board.columns, board.face_down, board.stock, board.runs, self._faces)


def shape(board: Board) -> Shape:
    return Shape(tuple(map(len, board.columns)), board.face_down, len(board.runs), board.deals_left)
