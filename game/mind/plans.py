"""What to do up to the next new card: a plan ends by turning one or by dealing."""

from collections.abc import Iterable
from functools import reduce
from math import inf
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.mind.deadlock import is_deadlocked
from game.mind.tables import (
    Step,
    Table,
    after,
    see,
    suit_count,
    turns_a_card,
    unseen_faces,
)
from game.mind.transfers import spelt_out

_EFFORT = 1200
_MOST_PLANS = 30
STEP_COST = 0.001  # in log-odds: of two equal plans, the shorter


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    deals: bool = False

    @classmethod
    def of_transfers(cls, table: Table, path: Iterable[Step], *, stock_left: bool) -> "Plan":
        steps = spelt_out(table, path)
        return cls(steps, stock_left and not any(map(turns_a_card, reduce(after, steps, table))))

    def actions(self) -> list[Move | DealRow]:
        return [*(Move(*step) for step in self.steps), *([DealRow()] if self.deals else [])]

    def ending(self, table: Table) -> Table:
        """The table just before the new cards show."""
        return reduce(after, self.steps, table)


def plans(board: Board, avoiding: Iterable[Table] = ()) -> list[Plan]:
    """The plans worth playing, best first."""
    # Here, so that only a process that gives hints loads numpy.
    from game.mind.hint_search import Search

    table = see(board)
    if board.won or (not board.stock and is_deadlocked(table)):
        return []
    search = Search(table, unseen_faces(board), board.deals_left, suit_count(board))
    lines = search.lines(_EFFORT, list(avoiding))
    ranked = sorted((line for line in lines if line.worth > -inf), key=lambda line: -line.worth)
    if not ranked and search.cut_short:
        # No progress is in sight, but a tidier table may show some.
        tidier = (line for line in lines if line.mess < search.start.mess)
        ranked = sorted(tidier, key=lambda line: line.mess)
    # Where there are many, the next best are much alike. The shortest are other ideas.
    shortest = [line for line in ranked[_MOST_PLANS:] if line.moves <= 1]
    return [
        Plan.of_transfers(table, line.path, stock_left=bool(board.stock))
        for line in (*ranked[:_MOST_PLANS], *shortest)
    ]
