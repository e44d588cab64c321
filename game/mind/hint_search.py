"""The hints' search: a small, uncompiled version of `search.best_first`, with the same network."""

from collections.abc import Collection
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

import numpy as np

from game.engine.board import COLUMN_COUNT, Board
from game.mind.deadlock import is_deadlocked
from game.mind.network import EAGERNESS, MOVE_COST, SURE_WIN, WON, search_cost
from game.mind.numpy_network import Evaluator
from game.mind.plans import Plan
from game.mind.tables import (
    Step,
    Table,
    after,
    card_count,
    runs_in,
    see,
    steps,
    suit_count,
    unordered,
    unseen_faces,
)

# Effort is counted in about microseconds, but never by the clock.
_EFFORT = 44_000
_FOR_A_BATCH, _FOR_A_LINE, _FOR_A_COLUMN, _FOR_AN_EXPANSION, _FOR_A_STEP = 700, 5, 30, 10, 2
_SMALLEST_BATCH = 48  # lines evaluated at once. Later batches are a sixth of all so far.
_MOST_PLANS = 30


class _Line(NamedTuple):
    table: Table
    steps: tuple[Step, ...]
    moves: int  # a step that takes a whole stack is several moves

    def then(self, step: Step, table: Table) -> "_Line":
        moves = self.moves + 2 * runs_in(self.table[step[0]])[step[1]] - 1
        return _Line(table, (*self.steps, step), moves)


def best_plans(board: Board, avoiding: Collection[Table] = ()) -> list[Plan]:
    """The plans worth playing, best first."""
    table = see(board)
    if board.won or (not board.stock and is_deadlocked(table)):
        return []
    return [
        Plan.from_search(table, line.steps, stock_left=bool(board.stock))
        for line in _Search(board, table, avoiding).best_lines()
    ]


class _Search:
    def __init__(self, board: Board, table: Table, avoiding: Collection[Table]) -> None:
        self._evaluator = Evaluator(unseen_faces(board), board.deals_left, suit_count(board))
        self._deals_left, self._cards = board.deals_left, card_count(table)
        self._known = {unordered(table), *map(unordered, avoiding)}
        self._effort_left = _EFFORT
        self._lines: list[_Line] = []
        self._values: list[float] = []  # in log-odds, or -inf if the line makes no progress
        self._costs: list[float] = []  # or inf if the line cannot go on
        self._messes: list[int] = []
        # A line is expanded twice: first without needless splits, and after all others, with them.
        # So small a search gains nothing by trying them sooner.
        self._frontier: list[tuple[bool, float, int]] = []
        self._add([_Line(table, (), 0)])

    def best_lines(self) -> list[_Line]:
        while self._frontier and self._effort_left > 0:
            self._add(self._expand(max(_SMALLEST_BATCH, len(self._lines) // 6)))
        if self._deals_left:
            self._fill_gaps()
        numbers = range(len(self._lines))
        merits = self._values
        found = [number for number in numbers if merits[number] > -inf]
        if not found and self._frontier:
            # No progress is in sight, but a search from a tidier table may find some.
            merits = [-mess for mess in self._messes]
            found = [number for number in numbers if merits[number] > merits[0]]
        ranked = [self._lines[n] for n in sorted(found, key=merits.__getitem__, reverse=True)]
        # The best plans are much alike, so the one-move plans are added for variety.
        return ranked[:_MOST_PLANS] + [line for line in ranked[_MOST_PLANS:] if line.moves <= 1]

    def _expand(self, at_least: int) -> list[_Line]:
        found: list[_Line] = []
        splitting = self._frontier[0][0]
        while self._frontier and len(found) < at_least and self._effort_left > 0:
            if self._frontier[0][0] and found and not splitting:
                break  # the new lines come before any split
            all_splits, cost, number = heappop(self._frontier)
            if not all_splits:
                heappush(self._frontier, (True, cost, number))
            line = self._lines[number]
            self._effort_left -= _FOR_AN_EXPANSION
            for step in steps(line.table, all_splits=all_splits, stacks=True):
                self._effort_left -= _FOR_A_STEP
                if (key := unordered(table := after(line.table, step))) not in self._known:
                    self._known.add(key)
                    found.append(line.then(step, table))
        return found

    def _fill_gaps(self) -> None:
        """Empty columns bar a deal, so fill them as cheaply as possible."""
        first = 0
        while first < len(self._lines):
            cheapest = min(range(first, len(self._lines)), key=self._costs.__getitem__)
            if self._values[cheapest] > -inf:
                return
            line, first = self._lines[cheapest], len(self._lines)
            listed = steps(line.table, all_splits=True, stacks=True)
            self._add([line.then(s, after(line.table, s)) for s in listed if not line.table[s[2]]])

    def _add(self, lines: list[_Line]) -> None:
        if not lines:
            return
        columns = self._evaluator.column_count
        tables, _, moves = zip(*lines, strict=True)
        value, potential, cards, gaps, turns, mess = self._evaluator(tables)
        columns = self._evaluator.column_count - columns
        self._effort_left -= _FOR_A_BATCH + _FOR_A_LINE * len(lines) + _FOR_A_COLUMN * columns
        if self._deals_left:
            progress, ends = turns | (gaps == 0) | (cards < COLUMN_COUNT), turns
            value = value + EAGERNESS * turns
        else:  # with no stock, completing a run is progress too
            progress = ends = turns | (cards < self._cards)
            value = np.where(cards, value, np.float32(WON))
        values = np.where(progress, value - MOVE_COST * np.array(moves), -inf)
        cost_to_go_on = search_cost(potential, mess, np.array(moves), self._deals_left)
        costs = np.where(ends, inf, cost_to_go_on).tolist()
        if values.max() > SURE_WIN:
            self._effort_left = min(self._effort_left, _EFFORT // 30)
        for number, cost in enumerate(costs, len(self._lines)):
            if cost < inf:
                heappush(self._frontier, (False, cost, number))
        self._lines += lines
        self._values += values.tolist()
        self._costs += costs
        self._messes += mess.tolist()
