"""A quick proof that a table leads nowhere, however many idle moves it has.

Call cards that descend by one, in any suits, a flight. Passing the end of one flight to another
covers one rank and opens the same, so it is idle; such moves multiply into millions of tables.
Only moving a whole flight changes which ranks are open. This search follows those moves alone, and
assumes that idle moves do all they ever could: so it may see a way that is not there, but misses
none.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.engine.cards import ACE, KING, SUITS
from game.mind.tables import RANK, UNKNOWN, Table

_MOST_STATES = 2000


def is_deadlocked(table: Table) -> bool:
    """True only if no moves turn a card, empty a column or complete a run."""
    if not all(table):
        return False
    columns = [list(_flights(column)) for column in table]
    start = (0,) * len(columns)  # how many flights have left each column
    known, waiting = {start}, [start]
    while waiting:
        gone = waiting.pop()
        uncovered = [flights[: count + 1] for flights, count in zip(columns, gone, strict=True)]
        in_play = [flight for flights in uncovered for flight in flights]
        tails = Counter(flight[-1] & RANK for flight in in_play)
        used = Counter((flight[0] & RANK) + 1 for flights in uncovered for flight in flights[:-1])
        if len(known) > _MOST_STATES or _may_complete_a_run(in_play, tails):
            return False
        for index, flights in enumerate(uncovered):
            wanted = (flights[-1][0] & RANK) + 1
            if tails[wanted] > used[wanted] and _may_move(flights[-1], tails):
                if len(flights) == len(columns[index]):
                    return False
                after = (*gone[:index], gone[index] + 1, *gone[index + 1 :])
                if after not in known:
                    known.add(after)
                    waiting.append(after)
    return True


def _flights(column: bytes) -> Iterator[bytes]:
    """From the open end, down to the face-down cards."""
    shown = column.lstrip(bytes([UNKNOWN]))
    end = len(shown)
    for start in reversed(range(end)):
        if start == 0 or shown[start - 1] & RANK != (shown[start] & RANK) + 1:
            yield shown[start:end]
            end = start


def _may_move(flight: bytes, tails: Counter[int]) -> bool:
    """A change of suit can be undone only if a card of the upper rank has been open."""
    return all(under == card + 1 or under & RANK in tails for under, card in pairwise(flight))


def _may_complete_a_run(flights: list[bytes], tails: Counter[int]) -> bool:
    faces = set(b"".join(flights))
    continued = {under for one in flights for under, card in pairwise(one) if under == card + 1}
    return any(
        16 * suit + ACE in faces
        and all(
            16 * suit + rank in (faces if rank in tails else continued)
            for rank in range(ACE + 1, KING + 1)
        )
        for suit in range(len(SUITS))
    )
