"""A quick proof that a table leads nowhere, however many idle moves it has.

Moving part of one stack to another covers one rank and opens the same rank, so the move is idle.
Idle moves multiply into millions of tables, but only moving a whole stack changes which ranks are
open. This search follows whole stacks alone, and assumes that idle moves achieve all that they
ever could. So it may see a way out that does not exist, but it misses none.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.engine.cards import ACE, KING
from game.mind.tables import FACES, RANK, SUIT_STRIDE, UNKNOWN, Table

_MOST_STATES = 2000


def is_deadlocked(table: Table) -> bool:
    """True only if no moves turn a card, empty a column or complete a run."""
    if not all(table):
        return False
    columns = [list(_stacks(column)) for column in table]
    start = (0,) * len(columns)  # how many stacks have left each column
    known, waiting = {start}, [start]
    while waiting:
        gone = waiting.pop()
        uncovered = [stacks[: count + 1] for stacks, count in zip(columns, gone, strict=True)]
        in_play = [stack for stacks in uncovered for stack in stacks]
        tails = Counter(stack[-1] & RANK for stack in in_play)
        used = Counter((stack[0] & RANK) + 1 for stacks in uncovered for stack in stacks[:-1])
        if len(known) > _MOST_STATES or _may_complete_a_run(in_play, tails):
            return False
        for index, stacks in enumerate(uncovered):
            wanted = (stacks[-1][0] & RANK) + 1
            if tails[wanted] > used[wanted] and _may_move(stacks[-1], tails):
                if len(stacks) == len(columns[index]):
                    return False
                after = (*gone[:index], gone[index] + 1, *gone[index + 1 :])
                if after not in known:
                    known.add(after)
                    waiting.append(after)
    return True


def _stacks(column: bytes) -> Iterator[bytes]:
    """The column's face-up stacks, from its open end."""
    shown = column.lstrip(bytes([UNKNOWN]))
    end = len(shown)
    for start in reversed(range(end)):
        if start == 0 or shown[start - 1] & RANK != (shown[start] & RANK) + 1:
            yield shown[start:end]
            end = start


def _may_move(stack: bytes, tails: Counter[int]) -> bool:
    """A stack comes apart where its suit changes only if the upper rank is open elsewhere."""
    return all(under == card + 1 or under & RANK in tails for under, card in pairwise(stack))


def _may_complete_a_run(stacks: list[bytes], tails: Counter[int]) -> bool:
    faces = set(b"".join(stacks))
    continued = {under for one in stacks for under, card in pairwise(one) if under == card + 1}
    return any(
        suit + ACE in faces
        and all(
            suit + rank in (faces if rank in tails else continued)
            for rank in range(ACE + 1, KING + 1)
        )
        for suit in range(0, FACES, SUIT_STRIDE)
    )
