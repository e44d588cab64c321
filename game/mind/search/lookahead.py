"""Looking past the next new card, by trying each face that it might have.

Only the set of unseen faces is used, which a player could work out by counting.
"""

import numpy as np

from game.mind.compiling import Cards, Record, compiled, helper
from game.mind.search.best_first import NO_PROGRESS, WON, search, set_root, show_cards
from game.mind.search.evaluation import win_chance
from game.mind.tables import FACES

_TRUST = 0.6  # the weight of a potential that the search had no time to follow up


@helper
def _best_chance(work: Record, network: Record, limit: int) -> float:
    """The chance of winning that a long search would find, estimated from a short one."""
    value = work.value[search(work, network, limit)]
    if value > WON / 2:
        return 1.0
    if value == NO_PROGRESS:
        return 0.0 if work.line_count < limit else win_chance(work.potential[0])
    if work.splitting:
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
        chance = _best_chance(work, network, limit)
        if came == 1:
            by_face[coming[0]] = chance
        total += chance
    return total / len(guesses)
