"""A plan is what to do up to the next new card: it ends by turning one or by dealing."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.mind.tables import Step, Table, after, runs_in, turns_a_card


class Plan(NamedTuple):
    steps: tuple[Step, ...]  # each is one legal move
    deals: bool = False

    @classmethod
    def from_search(cls, table: Table, line: Iterable[Step], *, stock_left: bool) -> "Plan":
        """A search's steps may move whole stacks."""
        steps = single_moves(table, line)
        return cls(steps, stock_left and not any(map(turns_a_card, reduce(after, steps, table))))

    def actions(self) -> list[Move | DealRow]:
        return [*(Move(*step) for step in self.steps), *([DealRow()] if self.deals else [])]

    def ending(self, table: Table) -> Table:
        """The table just before the new cards show."""
        return reduce(after, self.steps, table)


def single_moves(table: Table, line: Iterable[Step]) -> tuple[Step, ...]:
    """The legal moves that carry out the steps, without detours, until one turns a card."""
    tables: list[Table] = [table]
    moves: list[Step] = []
    for source, count, target in line:
        gaps = [index for index, column in enumerate(tables[-1]) if not column and index != target]
        for move in _move_stack(tables[-1][source][-count:], source, target, gaps):
            reached = after(tables[-1], move)
            if reached in tables:
                kept = tables.index(reached)
                del tables[kept + 1 :], moves[kept:]
            elif moves and after(tables[-2], direct := (*moves[-1][:2], move[2])) == reached:
                tables[-1], moves[-1] = reached, direct
            else:
                tables.append(reached)
                moves.append(move)
            if any(map(turns_a_card, reached)):
                return tuple(moves)
    return tuple(moves)


def _move_stack(stack: bytes, source: int, target: int, gaps: list[int]) -> Iterator[Step]:
    """Parks the lower runs in an empty column, moves the rest, and puts the parked ones back on."""
    runs = runs_in(stack)
    if runs[-1] == 1:
        yield source, len(stack), target
        return
    gap, *others = gaps
    parked = runs.index(max(1, runs[-1] - (1 << len(others))) + 1) - 1
    yield from _move_stack(stack[-parked:], source, gap, others)
    yield from _move_stack(stack[:-parked], source, target, others)
    yield from _move_stack(stack[-parked:], gap, target, others)
