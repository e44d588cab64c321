"""Looking past the next new card, by trying each that it might be.

A player can count which faces are still unseen, and that is all that is used here.
"""

import numpy as np

from game.mind.compiling import compiled
from game.mind.search.best_first import WON, lay_out, search, show_cards
from game.mind.small_bots.lines import Cards
from game.mind.small_bots.network import HOPELESS, chance
from game.mind.solver.states import Record

_FACES = 64  # every face is a smaller byte
_TRUST = 0.6  # in a promise that the search had no time to make good


@compiled
def _prospect(desk: Record, network: Record, limit: int) -> float:
    """What a long search would find, judged from a short one."""
    worth = desk.worth[search(desk, network, limit)]
    if worth > WON / 2:
        return 1.0
    if worth == HOPELESS:
        return 0.0 if desk.line_count < limit else chance(desk.promise[0])
    if desk.splitting:
        return chance(worth)
    promised = worth
    for line in range(desk.line_count):
        if not desk.turns[line]:
            promised = max(promised, desk.promise[line])
    return chance(worth) + _TRUST * (chance(promised) - chance(worth))


@compiled
def foresee(
    desk: Record,
    network: Record,
    table: Cards,
    deals: bool,
    guesses: Cards,
    deals_left: int,
    limit: int,
) -> float:
    """The mean chance of the best line after the new cards, over guesses at the unseen's order."""
    total = 0.0
    by_face = np.full(_FACES, -1.0)
    for coming in guesses:
        shown, came = show_cards(table, deals, coming)
        if came == 1 and by_face[coming[0]] >= 0:
            total += by_face[coming[0]]
            continue
        lay_out(desk, network, shown, coming[came:], deals_left - deals)
        prospect = _prospect(desk, network, limit)
        if came == 1:
            by_face[coming[0]] = prospect
        total += prospect
    return total / len(guesses)
