"""A board drawn as text, as its player sees it."""

from itertools import zip_longest

from game.engine.board import COLUMN_COUNT, Board
from game.engine.cards import RUNS_TO_WIN

_BACK = "##"


def draw(board: Board) -> str:
    columns = [
        [_BACK] * hidden + [str(card) for card in board.cards(board.face_up_in(index))]
        for index, hidden in enumerate(board.face_down)
    ]
    heading = [f"{index:>2}" for index in range(COLUMN_COUNT)]
    rows = ["  ".join(row).rstrip() for row in (heading, *zip_longest(*columns, fillvalue="  "))]
    summary = f"Deals left: {board.deals_left}. Runs: {len(board.runs)} of {RUNS_TO_WIN}."
    return "\n".join([*rows, "", summary])
