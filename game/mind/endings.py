"""The two endings that can be seen coming: no moves left, and a certain win."""

from itertools import islice

from game.engine.actions import Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.deadlock import is_deadlocked
from game.mind.exploring import reachable
from game.mind.tables import Table, card_count, see

_MOST_TABLES = 2000  # that one search looks at


def is_stuck(game: Playthrough) -> bool:
    """Whether it is proven that no moves lead to a deal, a turned card or a complete run."""
    board = game.board
    # While there is stock, a deal is always possible: ten cards can be spread over the columns.
    return not board.won and not board.stock and is_dead_end(see(board))


def is_dead_end(table: Table) -> bool:
    """The proof behind `is_stuck`, for a table that still holds cards once the stock is empty."""
    cards = card_count(table)
    return is_deadlocked(table) or not any(
        node.turns or card_count(node.table) < cards or number == _MOST_TABLES
        for number, node in enumerate(reachable(table, all_splits=True))
    )


def certain_finish(board: Board) -> list[Move] | None:
    """The moves that win, if every card is face up and a win is quickly found."""
    if board.won or board.stock or any(board.face_down):
        return None
    for all_splits in (False, True):
        for node in islice(reachable(see(board), all_splits=all_splits), _MOST_TABLES):
            if not any(node.table):
                return [Move(*step) for step in node.steps]
    return None
