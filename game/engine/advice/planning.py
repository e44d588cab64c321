"""What to do up to the next new card: a plan ends by turning one or by dealing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.engine.advice.deadlock import is_deadlocked
from game.engine.advice.lookahead import Line, explore
from game.engine.advice.network import prospects
from game.engine.advice.sight import (
    Step,
    Table,
    after,
    allows_deal,
    card_count,
    see,
    steps,
    suit_count,
    turns_a_card,
)
from game.engine.board import Board

_LINES = 800
_JUDGED = 60  # the network is slow in Python, so it sees only the tidiest lines
_JUDGED_PER_ENDING = 20
STEP_COST = 0.001  # in log-odds: of two equal plans, the shorter


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    deals: bool = False

    def actions(self) -> list[Move | DealRow]:
        return [*(Move(*step) for step in self.steps), *([DealRow()] if self.deals else [])]


def plans(board: Board, avoiding: Iterable[Table] = ()) -> list[Plan]:
    """The plans worth playing, best first."""
    start = Line.start(see(board))
    if not board.stock and is_deadlocked(start.table):
        return []
    for thorough in (False, True):
        lines = [start, *islice(explore(start.table, avoiding, thorough=thorough), _LINES)]
        if found := _showing_a_card(board, lines) or _completing_a_run(lines):
            return found
    # No progress is in sight. Unless every table within reach was seen, a tidier one may show some.
    tidier = [line for line in lines if line.mess < start.mess] if len(lines) > _LINES else []
    return [Plan(line.steps) for line in sorted(tidier)]


def _showing_a_card(board: Board, lines: list[Line]) -> list[Plan]:
    if board.stock:
        tidiest = min(line for line in lines if not line.turns)
        lines = [*lines, _fill_gaps(lines[0]), _fill_gaps(tidiest)]
    endings = {line for line in lines if line.turns or (board.stock and allows_deal(line.table))}
    suits = suit_count(board)

    def worth(line: Line) -> float:
        return prospects(line.table, board.deals_left, suits) - STEP_COST * len(line.steps)

    ranked = sorted(_shortlist(endings), key=worth, reverse=True)
    return [Plan(line.steps, deals=not line.turns) for line in ranked]


def _shortlist(lines: Iterable[Line]) -> Iterator[Line]:
    """The tidiest ways to turn each card, and to deal."""
    places: Counter[tuple[bool, ...]] = Counter()
    queue = []
    for line in sorted(lines):
        ending = tuple(map(turns_a_card, line.table))
        places[ending] += 1
        if places[ending] <= _JUDGED_PER_ENDING:
            queue.append((places[ending], line))
    return (line for _, line in sorted(queue)[:_JUDGED])


def _fill_gaps(line: Line) -> Line:
    """The stock deals only onto ten columns, so spend the cards that cost least."""
    while not (line.turns or allows_deal(line.table)):
        table = line.table
        fillings = (step for step in steps(table, thorough=True) if not table[step[2]])
        line = min(line.then(step, after(table, step)) for step in fillings)
    return line


def _completing_a_run(lines: list[Line]) -> list[Plan]:
    """With no card left to show, only a run off the table is progress."""
    start = lines[0]
    completing = [line for line in lines if card_count(line.table) < card_count(start.table)]
    return [Plan(line.steps) for line in sorted(completing)]
