"""Best-first search of the lines that lead to the next new card, guided by the network.

Tables come in and go out *packed*: their columns one after the other, each ended by a zero.
"""

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, RUN_LENGTH
from game.mind.compiling import Cards, Record, compiled, helper
from game.mind.network import EAGERNESS, MOVE_COST, SURE_WIN, WON, search_cost
from game.mind.search.evaluation import count_cards, evaluate
from game.mind.search.vectors import filled, load, lowest_bit, store
from game.mind.search.workspace import (
    MOST_COLUMNS,
    MOST_LINES,
    POWERS,
    find_column,
    intern_column,
    lay_lifts,
    scrambled,
)
from game.mind.tables import RANK, UNKNOWN, Table

NO_PROGRESS = -1000.0  # the value of a line that turns no card, allows no deal and completes no run
_SPARE = 4000  # lines or columns: enough to expand one more line, and to fill its gaps
_HALF = COLUMN_COUNT // 2  # one integer has a bit for each pair of these sources and any target
_MOST_STEPS = COLUMN_COUNT * (COLUMN_COUNT + RUN_LENGTH)  # from one table
_NOVELTY_WEIGHT = 0.35
# A line is expanded twice. The second time splits runs needlessly, and waits as if it cost more.
_SPLIT_COST, _ENDGAME_SPLIT_COST = 0.7, 1.2
# An entry of the frontier is a line's number, then this bit, and then its cost in these units.
_WITH_SPLITS = MOST_LINES
_COST_UNIT = 1e-6
_STALE = int(0.03 / _COST_UNIT) * 2 * _WITH_SPLITS  # an entry this far out of date goes back in

helper(search_cost)


def pack(table: Table) -> Cards:
    return np.frombuffer(bytearray(b"\0".join((*table, b""))), np.uint8)


@helper
def packed(work: Record, line: int) -> Cards:
    table = np.zeros(work.card_count[line] + COLUMN_COUNT, np.uint8)
    start = 0
    for column in work.columns[line]:
        for place in range(work.height[column]):
            table[start + place] = work.cards[column, place]
        start += work.height[column] + 1
    return table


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
    store(work.inputs, 0, load(work.parent_inputs, 0))
    _evaluate_line(work, network, 0)


@helper
def _sum_inputs(work: Record, line: int) -> None:
    inputs = filled(work.inputs, 0)
    for index in range(COLUMN_COUNT):
        inputs += load(work.column_inputs, work.columns[line, index])
    store(work.parent_inputs, 0, inputs)


@helper
def _evaluate_line(work: Record, network: Record, line: int) -> None:
    cards = gaps = mess = 0
    turns, sets = False, filled(work.sets, 0)
    for index in range(COLUMN_COUNT):
        column = work.columns[line, index]
        sets |= load(work.column_sets, column)
        lay_lifts(work, index, column)
        cards += work.height[column]
        gaps += work.height[column] == 0
        mess += work.column_mess[column]
        turns |= work.top[column] == UNKNOWN
    store(work.sets, 0, sets)
    work.card_count[line], work.gaps[line] = cards, gaps
    work.mess[line], work.turns[line] = mess, turns
    value, work.potential[line] = evaluate(work, network, cards, gaps, turns)
    if work.deals_left:
        progress = turns or gaps == 0 or cards < COLUMN_COUNT
    else:  # with no stock, completing a run is progress too
        progress = turns or cards < work.card_count[0] or cards == 0
        value = value if cards else WON
    work.value[line] = value - MOVE_COST * work.moves[line] if progress else NO_PROGRESS
    work.cost[line] = search_cost(work.potential[line], mess, work.moves[line], work.deals_left)


@helper
def list_steps(work: Record, line: int, needless: bool) -> int:
    """Write the steps that `tables.steps` gives with `stacks`, and return their number.

    With `needless`, they are instead the steps that `all_splits` adds. The processor cannot predict
    which steps fit, so this works on sets of bits, and writes a step before deciding to count it.
    """
    for rank in range(RANK + 1):
        work.takers[rank] = 0
    for target in range(COLUMN_COUNT):
        work.takers[work.top[work.columns[line, target]] & RANK] |= 1 << target
    for rank in range(RANK):
        work.takers[rank + 1] |= work.takers[rank]
    found, most_runs = 0, 1 << work.gaps[line]
    for first in (0, _HALF):
        pairs = 0
        for source in range(_HALF):
            giver = work.columns[line, first + source]
            rank = work.top[giver] & RANK
            targets = work.takers[rank + work.stack[giver]] & ~work.takers[rank]
            pairs |= targets << COLUMN_COUNT * source
        while pairs:
            pair = lowest_bit(pairs)
            pairs &= pairs - 1
            source, target = first + pair // COLUMN_COUNT, pair % COLUMN_COUNT
            giver, taker = work.columns[line, source], work.columns[line, target]
            count = np.uint8((work.top[taker] & RANK) - (work.top[giver] & RANK))
            joins = work.cards[giver, work.height[giver] - count - 1] == work.top[taker]
            joins &= work.run_left[taker, 0] > work.run_left[giver, count]
            needed = (work.breaks[giver] >> count & 1) | joins
            work.steps[found, 0], work.steps[found, 1], work.steps[found, 2] = source, count, target
            found += (work.runs_in[giver, count] <= most_runs) & (needed != needless)
    for source in range(COLUMN_COUNT if work.takers[0] else 0):
        giver, gap = work.columns[line, source], lowest_bit(work.takers[0])
        counts = (2 << min(work.stack[giver], max(work.height[giver] - 1, 0))) - 2
        counts &= ~work.breaks[giver] if needless else work.breaks[giver]
        while counts:
            cards = lowest_bit(counts)
            counts &= counts - 1
            work.steps[found, 0], work.steps[found, 1], work.steps[found, 2] = source, cards, gap
            found += 2 * work.runs_in[giver, cards] <= most_runs
    return found


@helper
def _column_keys(work: Record, parent: int, step: int) -> tuple[int, int]:
    """Of the two columns that a step changes, before any complete run leaves."""
    source, count, target = work.steps[step, 0], work.steps[step, 1], work.steps[step, 2]
    giver, taker = work.columns[parent, source], work.columns[parent, target]
    left = work.hashes[giver, count]
    took = (work.hashes[taker, 0] - left) * POWERS[count] + work.hashes[giver, 0]
    return scrambled(left), scrambled(took)


@helper
def _is_new(work: Record, parent: int, parent_key: int, step: int, slots: int) -> bool:
    """Whether no line has this step's table, in any order of columns. If so, the next one must."""
    giver = work.columns[parent, work.steps[step, 0]]
    taker = work.columns[parent, work.steps[step, 2]]
    gave, took = _column_keys(work, parent, step)
    key = parent_key + gave + took - work.column_key[giver] - work.column_key[taker]
    slot = key & slots - 1
    while work.line_slots[slot]:
        if work.key[work.line_slots[slot] - 1] == key:
            return False
        slot = slot + 1 & slots - 1
    work.line_slots[slot], work.key[work.line_count] = work.line_count + 1, key
    return True


@helper
def _add_child(work: Record, network: Record, parent: int, step: int) -> int:
    """Add and evaluate a line, and return its number. `parent_inputs` must be up to date."""
    line = work.line_count
    work.line_count += 1
    source, count, target = work.steps[step, 0], work.steps[step, 1], work.steps[step, 2]
    giver, taker = work.columns[parent, source], work.columns[parent, target]
    left, height = work.height[giver] - count, work.height[taker]
    gave_key, took_key = _column_keys(work, parent, step)
    gave = int(work.slots[find_column(work, gave_key)])
    if not gave:
        store(work.cards, work.column_count, load(work.cards, giver))
        gave = intern_column(work, network, left)
    took = int(work.slots[find_column(work, took_key)])
    if not took:
        new = work.column_count
        store(work.cards, new, load(work.cards, taker))
        for place in range(count):
            work.cards[new, height + place] = work.cards[giver, left + place]
        height += count
        if work.top[giver] & RANK == ACE and _run_length(work.cards[new], 0, height) == RUN_LENGTH:
            height -= RUN_LENGTH
        took = intern_column(work, network, height)
    store(work.columns, line, load(work.columns, parent))
    work.columns[line, source], work.columns[line, target] = gave, took
    work.parent[line] = parent
    work.step[line, 0], work.step[line, 1], work.step[line, 2] = source, count, target
    work.moves[line] = work.moves[parent] + 2 * work.runs_in[giver, count] - 1
    rows = work.column_inputs
    change = load(rows, gave) + load(rows, took) - load(rows, giver) - load(rows, taker)
    store(work.inputs, 0, load(work.parent_inputs, 0) + change)
    _evaluate_line(work, network, line)
    return int(line)


@compiled
def search(work: Record, network: Record, limit: int) -> int:
    """List about `limit` lines from line 0, and return the number of the best."""
    work.line_count, work.settled = 1, False
    work.freshness[: work.column_count] = 1
    cheapest = _explore(work, network, min(limit, MOST_LINES - _SPARE))
    if work.deals_left:
        _fill_gaps(work, network, cheapest)
    best, most = 0, NO_PROGRESS
    for line in range(work.line_count):
        merit = work.value[line] + EAGERNESS * work.turns[line] * (work.deals_left > 0)
        if merit > most:
            best, most = line, merit
    return best


@helper
def _key(work: Record, line: int) -> int:
    key = 0
    for index in range(COLUMN_COUNT):
        key += work.column_key[work.columns[line, index]]
    return key


@helper
def _entry(work: Record, line: int, splits: bool) -> int:
    """A line waits longer as other lines with its columns are expanded.

    Otherwise a search would spend itself on every combination of a few idle moves.
    """
    novelty = np.float32(0)
    for index in range(COLUMN_COUNT):
        novelty += work.freshness[work.columns[line, index]]
    extra = _SPLIT_COST if work.deals_left else _ENDGAME_SPLIT_COST
    cost = work.cost[line] + splits * extra - _NOVELTY_WEIGHT * np.log(novelty)
    return (2 * int(cost / _COST_UNIT) + splits) * _WITH_SPLITS + line


@helper
def _place(work: Record, place: int, entry: int) -> None:
    """Put an entry in the frontier's heap, at the free `place` or nearer the top."""
    while place and entry < work.frontier[place - 1 >> 1]:
        work.frontier[place], place = work.frontier[place - 1 >> 1], place - 1 >> 1
    work.frontier[place] = entry


@helper
def _replace_first(work: Record, size: int, entry: int) -> None:
    place = 0
    while 2 * place + 1 < size:
        left = 2 * place + 1
        child = left + int((left + 1 < size) & (work.frontier[left + 1] < work.frontier[left]))
        work.frontier[place], place = work.frontier[child], child
    _place(work, place, entry)


@helper
def _explore(work: Record, network: Record, limit: int) -> int:
    """Returns the expanded line whose search cost is lowest."""
    slots = 1
    while slots < 2 * (limit + _MOST_STEPS):
        slots *= 2
    work.line_slots[:slots] = 0
    work.key[0] = _key(work, 0)
    work.line_slots[work.key[0] & slots - 1] = 1
    work.frontier[0] = _entry(work, 0, False)
    cheapest = np.int64(0)
    waiting = unexpanded = 1
    while waiting and work.line_count < limit:
        if work.column_count > MOST_COLUMNS - _SPARE:
            break
        entry = work.frontier[0]
        parent, splits = entry & MOST_LINES - 1, entry & _WITH_SPLITS != 0
        updated = _entry(work, parent, splits)
        if updated > entry + _STALE:
            _replace_first(work, waiting, updated)
            continue
        for index in range(COLUMN_COUNT):
            column = work.columns[parent, index]
            work.freshness[column] /= 1 + work.freshness[column]
        if work.cost[parent] < work.cost[cheapest]:
            cheapest = parent
        work.settled |= unexpanded == 0
        if splits:
            waiting -= 1
            _replace_first(work, waiting, work.frontier[waiting])
        else:
            unexpanded -= 1
            _replace_first(work, waiting, _entry(work, parent, True))
        key, summed = _key(work, parent), False
        for step in range(list_steps(work, parent, splits)):
            if not _is_new(work, parent, key, step, slots):
                continue
            if not summed:
                _sum_inputs(work, parent)
                summed = True
            line = _add_child(work, network, parent, step)
            if work.value[line] > SURE_WIN:
                limit = min(limit, work.line_count + 100)
            if not work.turns[line] and (work.deals_left or work.value[line] == NO_PROGRESS):
                _place(work, waiting, _entry(work, line, False))
                waiting, unexpanded = waiting + 1, unexpanded + 1
    return int(cheapest)


@helper
def _fill_gaps(work: Record, network: Record, parent: int) -> None:
    """Empty columns bar a deal, so fill them as cheaply as possible."""
    while work.value[parent] == NO_PROGRESS:
        _sum_inputs(work, parent)
        best, most = parent, NO_PROGRESS
        for needless in (False, True):
            for step in range(list_steps(work, parent, needless)):
                if work.height[work.columns[parent, work.steps[step, 2]]] == 0:
                    line = _add_child(work, network, parent, step)
                    merit = work.value[line] if work.turns[line] else -work.cost[line]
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
