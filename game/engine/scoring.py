"""The score of a game, and the progress that places a racer who does not finish."""

from typing import NamedTuple

from game.engine.board import OPENING_FACE_DOWN, Board

# Stored with every result. Any change to `score` needs a new version.
SCORING_VERSION = 1
HIDDEN_AT_START = sum(OPENING_FACE_DOWN)


def score(actions: int, runs: int) -> int:
    return 500 - actions + 100 * runs


class Progress(NamedTuple):
    """How far a position has come. A greater value is further."""

    runs: int
    turned: int
    links: int


def progress(board: Board) -> Progress:
    deck = board.deck
    links = 0
    for column, hidden in zip(board.columns, board.face_down, strict=True):
        # `Card.continues`, spelled out: this runs on every move that the server takes.
        under_rank, under_suit = 0, ""
        for card in column[hidden:]:
            rank, suit = deck[card]
            if rank + 1 == under_rank and suit == under_suit:
                links += 1
            under_rank, under_suit = rank, suit
    return Progress(len(board.runs), HIDDEN_AT_START - sum(board.face_down), links)
