"""Best-first search of the lines that lead to the next new card, guided by the network.

Tables come in and go out *packed*: their columns one after the other, each ended by a zero.
"""

from heapq import heappop, heappush

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, RUN_LENGTH
from game.mind.compiling import Cards, Record, compiled, helper
from game.mind.features import FACE_SETS
from game.mind.network import MOVE_COST, SURE_WIN, WIDTH, search_cost
from game.mind.search.evaluation import count_cards, evaluate
from game.mind.search.workspace import MOST_COLUMNS, intern_column
from game.mind.tables import RANK, UNKNOWN, Table

# Two values of a line, in log-odds. Progress is turning a card, dealing, or completing a run.
WON, NO_PROGRESS = 20.0, -1000.0
_SPARE_COLUMNS = 4000  # enough to expand one more line, and to fill its gaps
_MOST_WITH_SPLITS = 20_000  # lines, since there are countless ways to split runs

helper(search_cost)


def pack(table: Table) -> Cards:
    return np.frombuffer(bytearray(b"\0".join((*table, b""))), np.uint8)


@helper
def _run_length(cards: Cards, start: int, end: int) -> int:
    run = min(1, end - start)
    while run < end - start and cards[end - run - 1] == cards[end - run] + 1:
        run += 1
    return run


@compiled
def set_root(work: Record, network: Record, table: Cards, unseen: Cards, deals_left: int) -> None:
    """Make a packed table line 0, and evaluate it."""
    if work.column_count > MOST_COLUMNS // 8:
        work.slots[:] = 0
        work.column_count = 1
    count_cards(work, network, unseen, deals_left)
    index = height = 0
    for card in table:
        if card:
            work.cards[work.column_count, height] = card
            height += 1
        else:
            work.columns[0, index] = intern_column(work, network, height)
            index, height = index + 1, 0
    work.line_count, work.moves[0] = 1, 0
    _sum_inputs(work, 0)
    for index in range(WIDTH):
        work.inputs[index] = work.parent_inputs[index]
    _evaluate_line(work, network, 0)


@helper
def _sum_inputs(work: Record, line: int) -> None:
    for index in range(WIDTH):
        work.parent_inputs[index] = 0
    for column in work.columns[line]:
        for index in range(WIDTH):
            work.parent_inputs[index] += work.column_inputs[column, index]


@helper
def _evaluate_line(work: Record, network: Record, line: int) -> None:
    cards = gaps = mess = 0
    turns = False
    for face_set in range(FACE_SETS):
        faces = 0
        for index in range(COLUMN_COUNT):
            faces |= work.column_sets[work.columns[line, index], face_set]
        work.sets[face_set] = faces
    for column in work.columns[line]:
        cards += work.height[column]
        gaps += work.height[column] == 0
        mess += work.column_mess[column]
        turns |= work.top[column] == UNKNOWN
    work.card_count[line], work.gaps[line] = cards, gaps
    work.mess[line], work.turns[line] = mess, turns
    value, work.potential[line] = evaluate(work, network, cards, gaps, turns)
    if work.deals_left:
        progress = turns or gaps == 0 or cards < COLUMN_COUNT
    else:  # with no stock, completing a run is progress too
        progress = turns or cards < work.card_count[0] or cards == 0
        value = value if cards else WON
    work.value[line] = value - MOVE_COST * work.moves[line] if progress else NO_PROGRESS


@helper
def list_steps(work: Record, line: int, all_splits: bool) -> int:
    """Write the steps that `tables.steps` gives with `stacks`, and return their number."""
    found, gaps = 0, work.gaps[line]
    for source in range(COLUMN_COUNT):
        giver = work.columns[line, source]
        stack, height, runs = work.stack[giver], work.height[giver], work.runs_in[giver]
        gap_tried = False
        for target in range(COLUMN_COUNT if stack else 0):
            taker = work.columns[line, target]
            if work.height[taker]:
                most = fewest = (work.top[taker] & RANK) - (work.top[giver] & RANK)
                if not 0 < most <= stack:
                    continue
            elif gap_tried:
                continue
            else:
                most, fewest, gap_tried = min(stack, height - 1), 1, True
            spare = gaps - (work.height[taker] == 0)
            for count in range(most, fewest - 1, -1):
                if runs[count] <= 1 << spare and (
                    all_splits
                    or runs[count + 1] > runs[count]
                    or _joins_longer_run(work, giver, taker)
                ):
                    work.steps[found, 0], work.steps[found, 1] = source, count
                    work.steps[found, 2] = target
                    found += 1
    return found


@helper
def _joins_longer_run(work: Record, giver: int, taker: int) -> bool:
    """Whether the part of a run that fits on `taker` would be in a longer run there."""
    if work.height[taker] == 0:
        return False
    left = work.height[giver] - ((work.top[taker] & RANK) - (work.top[giver] & RANK))
    if work.cards[giver, left - 1] != work.top[taker]:
        return False
    return _run_length(work.cards[taker], 0, work.height[taker]) > _run_length(
        work.cards[giver], 0, left
    )


@helper
def _write_child(work: Record, network: Record, parent: int, step: int) -> int:
    """Write the table after one of `parent`'s steps as the next line, and return its key."""
    line = work.line_count
    source, count, target = work.steps[step, 0], work.steps[step, 1], work.steps[step, 2]
    giver, taker = work.columns[parent, source], work.columns[parent, target]
    for index in range(COLUMN_COUNT):
        work.columns[line, index] = work.columns[parent, index]
    new, left, height = work.column_count, work.height[giver] - count, work.height[taker]
    for place in range(left):
        work.cards[new, place] = work.cards[giver, place]
    work.columns[line, source] = intern_column(work, network, left)
    new = work.column_count
    for place in range(height):
        work.cards[new, place] = work.cards[taker, place]
    for place in range(count):
        work.cards[new, height + place] = work.cards[giver, left + place]
    height += count
    if work.top[giver] & RANK == ACE and _run_length(work.cards[new], 0, height) == RUN_LENGTH:
        height -= RUN_LENGTH
    work.columns[line, target] = intern_column(work, network, height)
    return _key(work, line)


@helper
def _key(work: Record, line: int) -> int:
    """The same for tables that differ only in the order of their columns."""
    key = 0
    for column in work.columns[line]:
        key += work.column_key[column]
    return key


@helper
def _keep_child(work: Record, network: Record, parent: int, step: int) -> int:
    """Evaluate the line just written, and return its number. `parent_inputs` must be up to date."""
    line = work.line_count
    work.line_count += 1
    source, count, target = work.steps[step, 0], work.steps[step, 1], work.steps[step, 2]
    giver, taker = work.columns[parent, source], work.columns[parent, target]
    gave, took = work.columns[line, source], work.columns[line, target]
    work.parent[line] = parent
    work.step[line, 0], work.step[line, 1], work.step[line, 2] = source, count, target
    work.moves[line] = work.moves[parent] + 2 * work.runs_in[giver, count] - 1
    rows = work.column_inputs
    for index in range(WIDTH):
        change = rows[gave, index] + rows[took, index] - rows[giver, index] - rows[taker, index]
        work.inputs[index] = work.parent_inputs[index] + change
    _evaluate_line(work, network, line)
    return int(line)


@helper
def _cost(work: Record, line: int) -> float:
    return search_cost(work.potential[line], work.mess[line], work.moves[line])


@compiled
def search(work: Record, network: Record, limit: int) -> int:
    """List about `limit` lines from line 0, and return the number of the one with most value.

    Runs are split only to make longer ones, until all such lines are listed.
    """
    work.line_count, work.splitting = 1, False
    cheapest = _explore(work, network, limit)
    if work.deals_left:
        _fill_gaps(work, network, cheapest)
    return int(np.argmax(work.value[: work.line_count]))


@helper
def _explore(work: Record, network: Record, limit: int) -> int:
    """Returns the expanded line whose search cost is lowest."""
    known = {_key(work, 0)}
    # A line is expanded twice: first without needless splits, and after all others, with them.
    frontier = [(False, _cost(work, 0), 0)]
    cheapest, progress = frontier[0], work.value[0] > NO_PROGRESS
    while frontier and work.line_count < limit:
        if work.column_count > MOST_COLUMNS - _SPARE_COLUMNS:
            break
        cheapest = frontier[0] if frontier[0] < cheapest else cheapest
        all_splits, cost, parent = heappop(frontier)
        if all_splits:
            work.splitting = True
            if progress and work.line_count > _MOST_WITH_SPLITS:
                break
        else:
            heappush(frontier, (True, cost, parent))
        _sum_inputs(work, parent)
        for step in range(list_steps(work, parent, all_splits)):
            key = _write_child(work, network, parent, step)
            if key in known:
                continue
            known.add(key)
            line = _keep_child(work, network, parent, step)
            progress |= work.value[line] > NO_PROGRESS
            if work.value[line] > SURE_WIN:
                limit = min(limit, work.line_count + 100)
            if not work.turns[line] and (work.deals_left or work.value[line] == NO_PROGRESS):
                heappush(frontier, (False, _cost(work, line), line))
    return cheapest[2]


@helper
def _fill_gaps(work: Record, network: Record, parent: int) -> None:
    """Empty columns bar a deal, so fill them as cheaply as possible."""
    while work.value[parent] == NO_PROGRESS:
        _sum_inputs(work, parent)
        best, most = parent, NO_PROGRESS
        for step in range(list_steps(work, parent, True)):
            if work.height[work.columns[parent, work.steps[step, 2]]] == 0:
                _write_child(work, network, parent, step)
                line = _keep_child(work, network, parent, step)
                merit = work.value[line] if work.turns[line] else -_cost(work, line)
                if best == parent or merit > most:
                    best, most = line, merit
        parent = best


@helper
def show_cards(table: Cards, deals: bool, coming: Cards) -> tuple[Cards, int]:
    """A packed table once its cards have turned or a row is dealt, and how many cards came."""
    shown = np.empty(len(table) + COLUMN_COUNT, np.uint8)
    start = end = came = 0
    for card in table:
        if card == 0:
            if deals:
                shown[end] = coming[came]
                end, came = end + 1, came + 1
                if _run_length(shown, start, end) == RUN_LENGTH:
                    end -= RUN_LENGTH
            if end > start and shown[end - 1] == UNKNOWN:
                shown[end - 1] = coming[came]
                came += 1
            start = end + 1
        shown[end] = card
        end += 1
    return shown[:end], came
