"""A search of the lines that lead to the next new card, in the order that the network suggests.

One step takes a whole stack through the empty columns, as in `game.mind.transfers`.
A table comes in and goes out *packed*: its columns one after the other, each ended by a zero.
"""

from heapq import heappop, heappush

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, RUN_LENGTH
from game.mind.compiling import compiled
from game.mind.features import SIGHTINGS
from game.mind.network import MOVE_COST, SURE, WIDTH, backlog
from game.mind.search.evaluation import count_cards, judge
from game.mind.search.workspace import MOST_COLUMNS, forget_columns, remember
from game.mind.small_bots.lines import Cards, run_length
from game.mind.small_bots.network import HOPELESS
from game.mind.solver.states import Record
from game.mind.tables import RANK, UNKNOWN

WON = 20.0  # in log-odds
_SPARE_COLUMNS = 4000  # for one more table's steps, and to fill its gaps
_MOST_WITH_SPLITS = 20_000  # lines: there is hardly an end to the ways of splitting runs

_weigh = compiled(backlog)


@compiled
def lay_out(desk: Record, network: Record, table: Cards, unseen: Cards, deals_left: int) -> None:
    """Make a packed table line 0, and judge it."""
    if desk.column_count > MOST_COLUMNS // 8:
        forget_columns(desk)
    count_cards(desk, network, unseen, deals_left)
    index = height = 0
    for card in table:
        if card:
            desk.cards[desk.column_count, height] = card
            height += 1
        else:
            desk.columns[0, index] = remember(desk, network, height)
            index, height = index + 1, 0
    desk.line_count, desk.moves[0] = 1, 0
    _add_up(desk, 0)
    for index in range(WIDTH):
        desk.inputs[index] = desk.parent_inputs[index]
    _appraise(desk, network, 0)


@compiled
def packed(desk: Record, line: int) -> Cards:
    table = np.zeros(desk.card_count[line] + COLUMN_COUNT, np.uint8)
    start = 0
    for column in desk.columns[line]:
        for place in range(desk.height[column]):
            table[start + place] = desk.cards[column, place]
        start += desk.height[column] + 1
    return table


@compiled
def _add_up(desk: Record, line: int) -> None:
    for index in range(WIDTH):
        desk.parent_inputs[index] = 0
    for column in desk.columns[line]:
        for index in range(WIDTH):
            desk.parent_inputs[index] += desk.column_inputs[column, index]


@compiled
def _appraise(desk: Record, network: Record, line: int) -> None:
    cards = gaps = mess = 0
    turns = False
    for sighting in range(SIGHTINGS):
        faces = 0
        for index in range(COLUMN_COUNT):
            faces |= desk.column_seen[desk.columns[line, index], sighting]
        desk.seen[sighting] = faces
    for column in desk.columns[line]:
        cards += desk.height[column]
        gaps += desk.height[column] == 0
        mess += desk.column_mess[column]
        turns |= desk.top[column] == UNKNOWN
    desk.card_count[line], desk.gaps[line] = cards, gaps
    desk.mess[line], desk.turns[line] = mess, turns
    worth, desk.promise[line] = judge(desk, network, cards, gaps, turns)
    if desk.deals_left:
        ends = turns or gaps == 0 or cards < COLUMN_COUNT
    else:  # with no stock, a run taken off is progress too
        ends = turns or cards < desk.card_count[0] or cards == 0
        worth = worth if cards else WON
    desk.worth[line] = worth - MOVE_COST * desk.moves[line] if ends else HOPELESS


@compiled
def list_steps(desk: Record, line: int, thorough: bool) -> int:
    """Write what `transfers.transfers` gives, and return their number."""
    found, gaps = 0, desk.gaps[line]
    for source in range(COLUMN_COUNT):
        giver = desk.columns[line, source]
        stack, height, runs = desk.stack[giver], desk.height[giver], desk.runs_in[giver]
        gap_tried = False
        for target in range(COLUMN_COUNT if stack else 0):
            taker = desk.columns[line, target]
            if desk.height[taker]:
                most = fewest = (desk.top[taker] & RANK) - (desk.top[giver] & RANK)
                if not 0 < most <= stack:
                    continue
            elif gap_tried:
                continue
            else:
                most, fewest, gap_tried = min(stack, height - 1), 1, True
            spare = gaps - (desk.height[taker] == 0)
            for count in range(most, fewest - 1, -1):
                if runs[count] <= 1 << spare and (
                    thorough or runs[count + 1] > runs[count] or _lengthens(desk, giver, taker)
                ):
                    desk.steps[found, 0], desk.steps[found, 1] = source, count
                    desk.steps[found, 2] = target
                    found += 1
    return found


@compiled
def _lengthens(desk: Record, giver: int, taker: int) -> bool:
    """Whether the part of a run that fits on `taker` would be in a longer run there."""
    if desk.height[taker] == 0:
        return False
    left = desk.height[giver] - ((desk.top[taker] & RANK) - (desk.top[giver] & RANK))
    if desk.cards[giver, left - 1] != desk.top[taker]:
        return False
    return run_length(desk.cards[taker], 0, desk.height[taker]) > run_length(
        desk.cards[giver], 0, left
    )


@compiled
def _write(desk: Record, network: Record, parent: int, step: int) -> int:
    """Write the columns of the line that is `parent` and one of its steps, and return their key."""
    line = desk.line_count
    source, count, target = desk.steps[step, 0], desk.steps[step, 1], desk.steps[step, 2]
    giver, taker = desk.columns[parent, source], desk.columns[parent, target]
    for index in range(COLUMN_COUNT):
        desk.columns[line, index] = desk.columns[parent, index]
    new, left, height = desk.column_count, desk.height[giver] - count, desk.height[taker]
    for place in range(left):
        desk.cards[new, place] = desk.cards[giver, place]
    desk.columns[line, source] = remember(desk, network, left)
    new = desk.column_count
    for place in range(height):
        desk.cards[new, place] = desk.cards[taker, place]
    for place in range(count):
        desk.cards[new, height + place] = desk.cards[giver, left + place]
    height += count
    if desk.top[giver] & RANK == ACE and run_length(desk.cards[new], 0, height) == RUN_LENGTH:
        height -= RUN_LENGTH
    desk.columns[line, target] = remember(desk, network, height)
    return _key(desk, line)


@compiled
def _key(desk: Record, line: int) -> int:
    """The same for tables that differ only in the order of their columns."""
    key = 0
    for column in desk.columns[line]:
        key += desk.column_key[column]
    return key


@compiled
def _keep(desk: Record, network: Record, parent: int, step: int) -> int:
    """Judge the line just written, once its parent has been added up, and return its number."""
    line = desk.line_count
    desk.line_count += 1
    source, count, target = desk.steps[step, 0], desk.steps[step, 1], desk.steps[step, 2]
    giver, taker = desk.columns[parent, source], desk.columns[parent, target]
    gave, took = desk.columns[line, source], desk.columns[line, target]
    desk.parent[line] = parent
    desk.step[line, 0], desk.step[line, 1], desk.step[line, 2] = source, count, target
    desk.moves[line] = desk.moves[parent] + 2 * desk.runs_in[giver, count] - 1
    rows = desk.column_inputs
    for index in range(WIDTH):
        change = rows[gave, index] + rows[took, index] - rows[giver, index] - rows[taker, index]
        desk.inputs[index] = desk.parent_inputs[index] + change
    _appraise(desk, network, line)
    return int(line)


@compiled
def _backlog(desk: Record, line: int) -> float:
    return _weigh(desk.promise[line], desk.mess[line], desk.moves[line])


@compiled
def search(desk: Record, network: Record, limit: int) -> int:
    """List about `limit` lines from line 0, and return the best: `HOPELESS` if none makes progress.

    Runs are split only to make longer ones, until all such lines are listed.
    """
    desk.line_count, desk.splitting = 1, False
    foremost = _explore(desk, network, limit)
    if desk.deals_left:
        _fill_gaps(desk, network, foremost)
    return int(np.argmax(desk.worth[: desk.line_count]))


@compiled
def _explore(desk: Record, network: Record, limit: int) -> int:
    """Returns the line of least backlog."""
    known = {_key(desk, 0)}
    frontier = [(False, _backlog(desk, 0), 0)]
    foremost, progress = frontier[0], desk.worth[0] > HOPELESS
    while frontier and desk.line_count < limit:
        if desk.column_count > MOST_COLUMNS - _SPARE_COLUMNS:
            break
        foremost = frontier[0] if frontier[0] < foremost else foremost
        thorough, behind, parent = heappop(frontier)
        if thorough:
            desk.splitting = True
            if progress and desk.line_count > _MOST_WITH_SPLITS:
                break
        else:
            heappush(frontier, (True, behind, parent))
        _add_up(desk, parent)
        for step in range(list_steps(desk, parent, thorough)):
            key = _write(desk, network, parent, step)
            if key in known:
                continue
            known.add(key)
            line = _keep(desk, network, parent, step)
            progress |= desk.worth[line] > HOPELESS
            if desk.worth[line] > SURE:
                limit = min(limit, desk.line_count + 100)
            if not desk.turns[line] and (desk.deals_left or desk.worth[line] == HOPELESS):
                heappush(frontier, (False, _backlog(desk, line), line))
    return foremost[2]


@compiled
def _fill_gaps(desk: Record, network: Record, parent: int) -> None:
    """The stock deals only onto ten columns, so spend the cards that cost least."""
    while desk.worth[parent] == HOPELESS:
        _add_up(desk, parent)
        best, most = parent, HOPELESS
        for step in range(list_steps(desk, parent, True)):
            if desk.height[desk.columns[parent, desk.steps[step, 2]]] == 0:
                _write(desk, network, parent, step)
                line = _keep(desk, network, parent, step)
                merit = desk.worth[line] if desk.turns[line] else -_backlog(desk, line)
                if best == parent or merit > most:
                    best, most = line, merit
        parent = best


@compiled
def tidiest(desk: Record) -> int:
    """For when no line makes progress. From a tidier table, another search may see further."""
    return int(np.argmin(desk.mess[: desk.line_count]))


@compiled
def show_cards(table: Cards, deals: bool, coming: Cards) -> tuple[Cards, int]:
    """A packed table once its cards have turned or a row is dealt, and how many cards came."""
    shown = np.empty(len(table) + COLUMN_COUNT, np.uint8)
    start = end = came = 0
    for card in table:
        if card == 0:
            if deals:
                shown[end] = coming[came]
                end, came = end + 1, came + 1
                if run_length(shown, start, end - start) == RUN_LENGTH:
                    end -= RUN_LENGTH
            if end > start and shown[end - 1] == UNKNOWN:
                shown[end - 1] = coming[came]
                came += 1
            start = end + 1
        shown[end] = card
        end += 1
    return shown[:end], came
