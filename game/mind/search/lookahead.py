"""Looking past the next new card, by trying each face that it might have.

Only the set of unseen faces is used, which a player could work out by counting.
"""

import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT
from game.mind.compiling import Cards, Record, compiled, helper
from game.mind.network import SURE_WIN, WON
from game.mind.search.best_first import NO_PROGRESS, packed, search, set_root, show_cards
from game.mind.search.evaluation import win_chance
from game.mind.tables import FACES, UNKNOWN

_TRUST = 0.6  # the weight of a potential that the search had no time to follow up
_PLAYOUT_DECISIONS = 3
_PLAYOUT_LINES, _ENDGAME_PLAYOUT_LINES = 150, 400  # searched at each


@helper
def _best_chance(work: Record, best: int, limit: int) -> float:
    """The chance that a long search would find, estimated from the `best` line of a short one."""
    value = work.value[best]
    if value > WON / 2:
        return 1.0
    if value == NO_PROGRESS:
        return 0.0 if work.line_count < limit else win_chance(work.potential[0])
    if work.settled:
        return win_chance(value)
    hoped = value
    for line in range(work.line_count):
        if not work.turns[line]:
            hoped = max(hoped, work.potential[line])
    return win_chance(value) + _TRUST * (win_chance(hoped) - win_chance(value))


@compiled
def mean_chance(
    work: Record,
    network: Record,
    table: Cards,
    deals: bool,
    guesses: Cards,
    deals_left: int,
    limit: int,
) -> float:
    """The chance of winning once the new cards show. Each guess is an order of the unseen cards."""
    total = 0.0
    by_face = np.full(FACES, -1.0)
    for coming in guesses:
        shown, came = show_cards(table, deals, coming)
        if came == 1 and by_face[coming[0]] >= 0:
            total += by_face[coming[0]]
            continue
        set_root(work, network, shown, coming[came:], deals_left - deals)
        chance = _best_chance(work, search(work, network, limit), limit)
        if came == 1:
            by_face[coming[0]] = chance
        total += chance
    return total / len(guesses)


@helper
def _draw(
    table: Cards,
    deals: bool,
    deals_left: int,
    layout: Cards,
    starts: Cards,
    taken: NDArray[np.bool_],
) -> tuple[Cards, Cards]:
    """The table once the layout's next cards show, and the cards that are then unseen."""
    wanted = np.zeros(len(layout), np.bool_)
    if deals:
        wanted[len(layout) - COLUMN_COUNT * deals_left :][:COLUMN_COUNT] = True
    column = height = 0
    for index in range(len(table)):
        if table[index]:
            height += 1
            continue
        if height and table[index - 1] == UNKNOWN:
            wanted[starts[column] + height - 1] = True
        column, height = column + 1, 0
    places, count = np.empty(len(layout), np.uint8), 0
    for first in (True, False):
        for place in range(len(layout)):
            if wanted[place] == first and not taken[place]:
                places[count] = place
                count += 1
    coming = np.empty(count, np.uint8)
    for index in range(count):
        coming[index] = layout[places[index]]
    shown, came = show_cards(table, deals, coming)
    for index in range(came):
        taken[places[index]] = True
    return shown, coming[came:]


@compiled
def playout_gain(
    work: Record,
    network: Record,
    table: Cards,
    deals: bool,
    layouts: Cards,
    starts: Cards,
    deals_left: int,
) -> float:
    """How much higher the chance looks a few decisions later than at the next one, in total.

    Each layout guesses at every unseen card: those of each column from its place in `starts`, and
    then the stock. So two lines that turn the same cards in a different order have the same luck.
    """
    total = 0.0
    for layout in layouts:
        taken = np.zeros(len(layout), np.bool_)
        ending, dealing, rows = table, deals, deals_left
        first = last = 0.0
        for decision in range(_PLAYOUT_DECISIONS):
            shown, unseen = _draw(ending, dealing, rows, layout, starts, taken)
            rows -= dealing
            set_root(work, network, shown, unseen, rows)
            limit = _PLAYOUT_LINES if rows else _ENDGAME_PLAYOUT_LINES
            line = search(work, network, limit)
            last = _best_chance(work, line, limit)
            first = first if decision else last
            if abs(work.value[line]) > SURE_WIN or (dealing and decision):
                break
            ending, dealing = packed(work, line), rows > 0 and not work.turns[line]
        total += last - first
    return total
