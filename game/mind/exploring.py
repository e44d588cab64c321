"""Best-first search in plain Python, over the tables that can be reached before a new card shows.

The endings use it, since web processes do not load numba.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from game.mind.tables import Step, Table, after, mess, steps, turns_a_card, unordered

_cached_mess = lru_cache(maxsize=8192)(mess)


class Node(NamedTuple):
    """A table, and the line that leads to it."""

    steps: tuple[Step, ...]
    table: Table

    @classmethod
    def root(cls, table: Table) -> "Node":
        return cls((), table)

    @property
    def turns(self) -> bool:
        return any(map(turns_a_card, self.table))


def reachable(table: Table, *, all_splits: bool) -> Iterator[Node]:
    """A line of single moves to every table within reach, the tidy ones early."""
    frontier, known = [(0, Node.root(table))], {unordered(table)}
    while frontier:
        _, parent = heappop(frontier)
        for step in steps(parent.table, all_splits=all_splits):
            if (key := unordered(reached := after(parent.table, step))) not in known:
                known.add(key)
                yield (node := Node((*parent.steps, step), reached))
                if not node.turns:
                    heappush(frontier, (sum(map(_cached_mess, reached)) + len(node.steps), node))
