"""Steps that take a whole stack of mixed suits from one column to another, through empty ones.

A search that takes these reaches the same tables as one of single moves, in far fewer steps.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.mind.tables import RANK, UNKNOWN, Step, Table, after, run_length, turns_a_card


@lru_cache(maxsize=8192)
def runs_in(column: bytes) -> tuple[int, ...]:
    """For 0, 1, 2… cards from the end, as long as they are in order of rank: how many runs."""
    runs, last = [0], None
    for card in reversed(column):
        if card == UNKNOWN or (last and card & RANK != (last & RANK) + 1):
            break
        runs.append(runs[-1] + (card - 1 != last))
        last = card
    return tuple(runs)


def transfers(table: Table, *, thorough: bool) -> Iterator[Step]:
    """Unless `thorough`, a run is split only to make a longer one."""
    tops = [(index, column[-1] & RANK) for index, column in enumerate(table) if column]
    gaps = len(table) - len(tops)
    for source, lowest in tops:
        column = table[source]
        runs = runs_in(column)
        stack = len(runs) - 1
        # Each empty column doubles the number of runs that can be moved.
        offers = [
            (rank - lowest, target)
            for target, rank in tops
            if 0 < rank - lowest <= stack and runs[rank - lowest] <= 1 << gaps
        ]
        if gaps:
            counts, gap = range(min(stack, len(column) - 1), 0, -1), table.index(b"")
            offers += [(count, gap) for count in counts if runs[count] <= 1 << gaps - 1]
        for count, target in offers:
            splits = count < stack and runs[count + 1] == runs[count]
            if thorough or not splits or _lengthens(column[:-count], table[target]):
                yield source, count, target


def _lengthens(left: bytes, taker: bytes) -> bool:
    return taker[-1:] == left[-1:] and run_length(taker) > run_length(left)


def spelt_out(table: Table, path: Iterable[Step]) -> tuple[Step, ...]:
    """The single moves of some transfers, with no detour, up to the first that turns a card."""
    tables: list[Table] = [table]
    moves: list[Step] = []
    for source, count, target in path:
        gaps = [index for index, column in enumerate(tables[-1]) if not column and index != target]
        for move in _single_moves(tables[-1][source][-count:], source, target, gaps):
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


def _single_moves(stack: bytes, source: int, target: int, gaps: list[int]) -> Iterator[Step]:
    runs = runs_in(stack)
    if runs[-1] == 1:
        yield source, len(stack), target
        return
    gap, *others = gaps
    parked = runs.index(max(1, runs[-1] - (1 << len(others))) + 1) - 1
    yield from _single_moves(stack[-parked:], source, gap, others)
    yield from _single_moves(stack[:-parked], source, target, others)
    yield from _single_moves(stack[-parked:], gap, target, others)
