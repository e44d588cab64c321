"""The score of a game, and the progress that places a racer who does not finish."""

from typing import NamedTuple

from game.engine.actions import Move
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
        # `Card.continues`, spelled out: loading a game runs this at every deal and undo.
        under_rank, under_suit = 0, ""
        for card in column[hidden:]:
            rank, suit = deck[card]
            if rank + 1 == under_rank and suit == under_suit:
                links += 1
            under_rank, under_suit = rank, suit
    return Progress(len(board.runs), HIDDEN_AT_START - sum(board.face_down), links)


def progress_after(reached: Progress, before: Board, move: Move, after: Board) -> Progress:
    """`progress(after)`, updated from what had been `reached`: a move changes only one link."""
    if after.runs != before.runs:
        return progress(after)
    deck, source, target = before.deck, before.face_up_in(move.source), before.columns[move.target]
    head = deck[source[-move.count]]
    made = bool(target) and head.continues(deck[target[-1]])
    broken = len(source) > move.count and head.continues(deck[source[-move.count - 1]])
    turned = before.face_down[move.source] - after.face_down[move.source]
    return Progress(reached.runs, reached.turned + turned, reached.links + made - broken)
