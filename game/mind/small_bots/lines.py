"""The look-ahead of `game.mind.lookahead`, compiled, so that a bot can afford many lines.

A line's columns are slices of one pool of cards. A move shortens one slice and writes another.
"""

from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT
from game.engine.cards import CARD_COUNT, RUN_LENGTH
from game.mind import measures
from game.mind.compiling import compiled
from game.mind.solver.states import Record, Records
from game.mind.tables import RANK, UNKNOWN, Table

Cards: TypeAlias = NDArray[np.uint8]

LINE = np.dtype(
    [
        ("key", np.int64, COLUMN_COUNT),
        ("start", np.int32, COLUMN_COUNT),
        ("height", np.int16, COLUMN_COUNT),
        ("column_mess", np.int16, COLUMN_COUNT),
        ("mess", np.int32),
        ("pool_end", np.int32),  # where the next line may write
        ("parent", np.int32),
        ("length", np.int16),
        ("cards", np.int16),
        ("gaps", np.int16),
        ("source", np.int16),
        ("count", np.int16),
        ("target", np.int16),
        ("turns", np.bool_),
    ],
    align=True,
)
# Past the limit, one line's moves are finished and two lines have their gaps filled.
_SPARE_LINES = 3 * COLUMN_COUNT * CARD_COUNT

_mess = compiled(measures.mess)


def flatten(table: Table) -> tuple[Cards, Cards]:
    """The cards column after column, and the columns' heights."""
    return np.frombuffer(b"".join(table), np.uint8), np.frombuffer(bytes(map(len, table)), np.uint8)


@compiled
def column(line: Record, pool: Cards, index: int) -> Record:
    return pool[line.start[index] : line.start[index] + line.height[index]]


@compiled
def allows_deal(line: Record) -> bool:
    return bool(not line.turns and (line.gaps == 0 or line.cards < COLUMN_COUNT))


@compiled
def run_length(pool: Cards, start: int, height: int) -> int:
    run = min(1, height)
    while run < height and pool[start + height - run - 1] == pool[start + height - run] + 1:
        run += 1
    return run


@compiled
def _set_column(line: Record, pool: Cards, index: int, start: int, height: int) -> None:
    line.cards += height - line.height[index]
    line.gaps += (height == 0) - (line.height[index] == 0)
    line.start[index], line.height[index] = start, height
    mess = _mess(column(line, pool, index))
    line.mess += mess - line.column_mess[index]
    line.column_mess[index] = mess
    key = 1
    for place in range(start, start + height):
        key = (key + pool[place]) * 0x2545F4914F6CDD1D
        key ^= key >> 29
    line.key[index] = key
    line.turns |= height > 0 and pool[start + height - 1] == UNKNOWN


@compiled
def _key(line: Record) -> int:
    """The same for tables that differ only in the order of their columns."""
    key = 0
    for index in range(COLUMN_COUNT):
        key += line.key[index]
    return key


@compiled
def begin(cards: Cards, heights: Cards, room: int) -> tuple[Records, Cards]:
    """Room for that many lines, of which the first is the table as it stands."""
    lines = np.empty(room, LINE)
    pool = np.empty(room * CARD_COUNT, np.uint8)
    lines[0] = np.zeros(1, LINE)[0]
    line = lines[0]
    line.gaps = COLUMN_COUNT
    for place in range(len(cards)):
        pool[place] = cards[place]
    for index in range(COLUMN_COUNT):
        _set_column(line, pool, index, line.pool_end, int(heights[index]))
        line.pool_end += heights[index]
    return lines, pool


@compiled
def _extend(
    lines: Records, pool: Cards, at: int, parent: int, source: int, count: int, target: int
) -> None:
    """Write at `at` the line `parent` with one more move."""
    lines[at] = lines[parent]
    line = lines[at]
    line.parent, line.source, line.count, line.target = parent, source, count, target
    line.length += 1
    line.mess += 1
    start, height, left = lines[at - 1].pool_end, line.height[target], line.height[source] - count
    for place in range(height):
        pool[start + place] = pool[line.start[target] + place]
    for place in range(count):
        pool[start + height + place] = pool[line.start[source] + left + place]
    height += count
    line.pool_end = start + height
    if run_length(pool, start, height) == RUN_LENGTH:
        height -= RUN_LENGTH
    _set_column(line, pool, target, start, height)
    _set_column(line, pool, source, line.start[source], left)


@compiled
def _count_to_move(
    line: Record, pool: Cards, source: int, run: int, target: int, thorough: bool
) -> int:
    """How many cards of a run are worth laying on a column: 0 if none."""
    lowest = np.int64(pool[line.start[source] + line.height[source] - 1])
    top = np.int64(pool[line.start[target] + line.height[target] - 1])
    count = int((top & RANK) - (lowest & RANK))
    if not 0 < count <= run:
        return 0
    if thorough or count == run:
        return count
    joined = count + run_length(pool, line.start[target], line.height[target])
    return count if top == lowest + count and joined > run else 0


@compiled
def _list_steps(line: Record, pool: Cards, thorough: bool, steps: NDArray[np.int64]) -> int:
    """Write the moves that `sight.steps` gives, and return their number."""
    found = 0
    for source in range(COLUMN_COUNT):
        run = run_length(pool, line.start[source], line.height[source])
        gap_tried = False
        for target in range(COLUMN_COUNT if run else 0):
            if line.height[target]:
                most = fewest = _count_to_move(line, pool, source, run, target, thorough)
            elif gap_tried:
                continue
            else:
                most, fewest = min(run, line.height[source] - 1), 1 if thorough else run
                gap_tried = True
            for count in range(most, max(fewest, 1) - 1, -1):
                steps[found, 0], steps[found, 1], steps[found, 2] = source, count, target
                found += 1
    return found


@compiled
def explore(
    cards: Cards, heights: Cards, limit: int, stock_left: bool, thorough: bool
) -> tuple[Records, Cards]:
    """About `limit` lines, the tidy ones first. With stock left, one at least shows a card."""
    lines, pool = begin(cards, heights, limit + _SPARE_LINES)
    steps = np.empty((COLUMN_COUNT * (COLUMN_COUNT + RUN_LENGTH), 3), np.int64)
    known = {_key(lines[0])}
    frontier = [(np.int64(lines[0].mess), 0)]
    found, tidiest = 1, 0
    while frontier and found < limit:
        parent = heappop(frontier)[1]
        for step in range(_list_steps(lines[parent], pool, thorough, steps)):
            _extend(lines, pool, found, parent, steps[step, 0], steps[step, 1], steps[step, 2])
            line = lines[found]
            if _key(line) in known:
                continue
            known.add(_key(line))
            if not line.turns:
                heappush(frontier, (np.int64(line.mess), found))
                tidiest = found if line.mess < lines[tidiest].mess else tidiest
            found += 1
    if stock_left:
        for parent in (0, tidiest):
            found = _fill_gaps(lines, pool, found, parent, steps)
    return lines[:found], pool


@compiled
def _fill_gaps(
    lines: Records, pool: Cards, found: int, parent: int, steps: NDArray[np.int64]
) -> int:
    while not (lines[parent].turns or allows_deal(lines[parent])):
        best = found
        for step in range(_list_steps(lines[parent], pool, True, steps)):
            if lines[parent].height[steps[step, 2]] == 0:
                _extend(lines, pool, found, parent, steps[step, 0], steps[step, 1], steps[step, 2])
                best = found if lines[found].mess < lines[best].mess else best
                found += 1
        parent = best
    return found
