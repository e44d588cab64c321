"""A best-first walk through the tables that can be reached without seeing a new card."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from game.mind import measures
from game.mind.tables import Step, Table, after, likeness, steps, turns_a_card

_column_mess = lru_cache(maxsize=8192)(measures.mess)


class Line(NamedTuple):
    """Some moves and where they lead. A line stops when it turns a card."""

    mess: int
    steps: tuple[Step, ...]
    table: Table
    turns: bool = False

    @classmethod
    def start(cls, table: Table) -> "Line":
        return cls(sum(map(_column_mess, table)), (), table)

    def then(self, step: Step, table: Table) -> "Line":
        path = (*self.steps, step)
        turns = turns_a_card(table[step[0]]) or turns_a_card(table[step[2]])
        return Line(sum(map(_column_mess, table)) + len(path), path, table, turns)


def explore(table: Table, avoiding: Iterable[Table] = (), *, thorough: bool) -> Iterator[Line]:
    """One line to every table within reach, the tidy ones early."""
    known = {likeness(table), *map(likeness, avoiding)}
    frontier = [Line.start(table)]
    while frontier:
        line = heappop(frontier)
        for step in steps(line.table, thorough=thorough):
            reached = after(line.table, step)
            if (key := likeness(reached)) not in known:
                known.add(key)
                yield (longer := line.then(step, reached))
                if not longer.turns:
                    heappush(frontier, longer)
