"""The expert's search on a small scale: the lines that lead to the next new card, best first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.mind import measures
from game.mind.appraisal import Appraiser
from game.mind.network import MOVE_COST, SURE, backlog
from game.mind.tables import (
    Step,
    Table,
    after,
    allows_deal,
    card_count,
    likeness,
    turns_a_card,
)
from game.mind.transfers import runs_in, transfers

_BATCH = 32  # tables judged at once, at least

_mess = lru_cache(maxsize=8192)(measures.mess)


class Line(NamedTuple):
    backlog: float
    worth: float  # of ending here, in log-odds: -inf unless that is progress
    path: tuple[Step, ...]  # of transfers
    moves: int
    table: Table

    @property
    def turns(self) -> bool:
        return any(map(turns_a_card, self.table))

    @property
    def mess(self) -> int:
        return sum(map(_mess, self.table))


class Search:
    def __init__(self, table: Table, unseen: bytes, deals_left: int, suits: int) -> None:
        self._appraise = Appraiser(unseen, deals_left, suits)
        self._deals_left, self._cards = deals_left, card_count(table)
        [self.start] = self._judged([Line(0, 0, (), 0, table)])
        self.cut_short = False

    def lines(self, effort: int, avoiding: Iterable[Table] = ()) -> list[Line]:
        """Runs are split only to make longer ones, unless nothing else helps."""
        lines: list[Line] = []
        for thorough in (False, True):
            lines = self._explore(effort - len(lines), avoiding, thorough=thorough)
            if self._deals_left:
                lines += self._filling_gaps(min(line for line in lines if not line.turns))
            if self.cut_short or any(line.worth > -inf for line in lines):
                break
        return lines

    def _explore(self, effort: int, avoiding: Iterable[Table], *, thorough: bool) -> list[Line]:
        known = {likeness(self.start.table), *map(likeness, avoiding)}
        lines, frontier = [self.start], [self.start]
        # To survey a column takes about as long as to judge a table.
        while frontier and len(lines) + self._appraise.columns_surveyed < effort:
            batch: list[Line] = []
            while frontier and len(batch) < _BATCH:
                for line in _longer(heappop(frontier), thorough=thorough):
                    if (key := likeness(line.table)) not in known:
                        known.add(key)
                        batch.append(line)
            for line in self._judged(batch):
                lines.append(line)
                if line.worth > SURE:
                    effort = min(effort, len(lines) + self._appraise.columns_surveyed + 100)
                if line.worth == -inf or (self._deals_left and not line.turns):
                    heappush(frontier, line)
        self.cut_short = bool(frontier)
        return lines

    def _filling_gaps(self, line: Line) -> Iterator[Line]:
        """The stock deals only onto ten columns, so spend the cards that cost least."""
        while line.worth == -inf:
            longer = _longer(line, thorough=True)
            fillings = self._judged([one for one in longer if not line.table[one.path[-1][2]]])
            yield from fillings
            line = min(fillings)

    def _judged(self, lines: list[Line]) -> list[Line]:
        outputs = self._appraise([line.table for line in lines]).tolist() if lines else []
        return [
            Line(backlog(promise, line.mess, line.moves), self._worth(line, ending), *line[2:])
            for line, (ending, promise) in zip(lines, outputs, strict=True)
        ]

    def _worth(self, line: Line, ending: float) -> float:
        if self._deals_left:
            ends = line.turns or allows_deal(line.table)
        elif not any(line.table):
            return inf
        else:  # with no stock, a run taken off is progress too
            ends = line.turns or card_count(line.table) < self._cards
        return ending - MOVE_COST * line.moves if ends else -inf


def _longer(line: Line, *, thorough: bool) -> Iterator[Line]:
    for step in transfers(line.table, thorough=thorough):
        moves = line.moves + 2 * runs_in(line.table[step[0]])[step[1]] - 1
        yield Line(0, 0, (*line.path, step), moves, after(line.table, step))
