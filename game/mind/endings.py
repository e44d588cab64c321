"""The two ends that can be seen coming: no way forward, and no way to lose."""

from itertools import islice

from game.engine.actions import Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.deadlock import is_deadlocked
from game.mind.lookahead import explore
from game.mind.tables import Table, card_count, see

_STUCK_EFFORT = 2000
_FINISH_EFFORT = 2000


def is_stuck(game: Playthrough) -> bool:
    """Whether it is proven that no moves lead to a deal, a turned card or a complete run."""
    board = game.board
    # With stock left a deal can always be had: ten cards can be spread, and fewer need not be.
    return not board.won and not board.stock and is_dead_end(see(board))


def is_dead_end(table: Table) -> bool:
    """The proof behind `is_stuck`, for a table that still holds cards once the stock is empty."""
    cards = card_count(table)
    return is_deadlocked(table) or not any(
        line.turns or card_count(line.table) < cards or number == _STUCK_EFFORT
        for number, line in enumerate(explore(table, thorough=True))
    )


def certain_finish(board: Board) -> list[Move] | None:
    """The moves that win, if every card is face up and a win is quickly found."""
    if board.won or board.stock or any(board.face_down):
        return None
    for thorough in (False, True):
        for line in islice(explore(see(board), thorough=thorough), _FINISH_EFFORT):
            if not any(line.table):
                return [Move(*step) for step in line.steps]
    return None
