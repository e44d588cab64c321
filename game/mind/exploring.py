"""Best-first search in plain Python, over the tables that can be reached before a new card shows.

The hints and the endings use it, since web processes do not load numba.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.mind.tables import Step, Table, after, mess, runs_in, steps, turns_a_card, unordered

_cached_mess = lru_cache(maxsize=8192)(mess)


class Node(NamedTuple):
    """A table, and the line that leads to it."""

    cost: float  # the node that costs least is expanded first
    value: float  # of stopping here, in log-odds, or -inf if the line makes no progress
    steps: tuple[Step, ...]
    moves: int  # a step that takes a whole stack is several moves
    table: Table

    @classmethod
    def root(cls, table: Table) -> "Node":
        return cls(0, -inf, (), 0, table)

    @property
    def turns(self) -> bool:
        return any(map(turns_a_card, self.table))

    @property
    def mess(self) -> int:
        return sum(map(_cached_mess, self.table))

    def children(self, *, all_splits: bool, stacks: bool) -> Iterator["Node"]:
        """Their cost and value are left for the caller to set."""
        table = self.table
        for step in steps(table, all_splits=all_splits, stacks=stacks):
            moves = self.moves + 2 * runs_in(table[step[0]])[step[1]] - 1
            yield Node(0, -inf, (*self.steps, step), moves, after(table, step))


class BestFirst:
    """The caller takes new nodes from `expand`, and gives those worth following to `push`."""

    def __init__(
        self, root: Node, avoiding: Iterable[Table] = (), *, all_splits: bool, stacks: bool
    ) -> None:
        self.frontier = [root]
        self._known = {unordered(root.table), *map(unordered, avoiding)}
        self._options = {"all_splits": all_splits, "stacks": stacks}

    def expand(self, at_least: int = 1) -> list[Node]:
        """The children of the cheapest nodes, leaving out tables that were met before."""
        found: list[Node] = []
        while self.frontier and len(found) < at_least:
            for node in heappop(self.frontier).children(**self._options):
                if (key := unordered(node.table)) not in self._known:
                    self._known.add(key)
                    found.append(node)
        return found

    def push(self, node: Node) -> None:
        heappush(self.frontier, node)


def reachable(table: Table, *, all_splits: bool) -> Iterator[Node]:
    """A line of single moves to every table within reach, the tidy ones early."""
    search = BestFirst(Node.root(table), all_splits=all_splits, stacks=False)
    while search.frontier:
        for node in search.expand():
            yield node
            if not node.turns:
                search.push(Node(node.mess + node.moves, *node[1:]))
