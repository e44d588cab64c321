"""Looking past the next new card, by trying each that it might be.

A player can count which faces are still unseen, and that is all that is used here.
"""

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import CARD_COUNT, RUN_LENGTH
from game.mind.compiling import compiled
from game.mind.small_bots.lines import Cards, explore, run_length
from game.mind.small_bots.network import HOPELESS, Floats, chance, judge
from game.mind.solver.states import Record, Records
from game.mind.tables import UNKNOWN

_SURE = 4.0  # in log-odds: a line that good is simply played
_MARGIN = 0.6  # and one this far behind the best is not
_CONTENDERS = 8
_ROWS_GUESSED = 60  # at least
_LINES_AFTER = 240  # with one suit; more suits bring more faces to try, so fewer lines each
_FIRST_OPINION = 0.2  # the weight that is left to what the network thought before
_FACES = 64  # every face is a smaller byte


@compiled
def show_cards(line: Record, pool: Cards, coming: Cards) -> tuple[Cards, Cards, int]:
    """The cards and heights once a line has turned a card or dealt, and how many came."""
    cards, heights = np.empty(CARD_COUNT, np.uint8), np.empty(COLUMN_COUNT, np.uint8)
    start = shown = 0
    for index in range(COLUMN_COUNT):
        height = int(line.height[index])
        for place in range(height):
            cards[start + place] = pool[line.start[index] + place]
        if not line.turns:
            cards[start + height] = coming[shown]
            height, shown = height + 1, shown + 1
            if run_length(cards, start, height) == RUN_LENGTH:
                height -= RUN_LENGTH
        if height and cards[start + height - 1] == UNKNOWN:
            cards[start + height - 1] = coming[shown]
            shown += 1
        heights[index] = height
        start += height
    return cards[:start], heights, shown


@compiled
def best_line(
    cards: Cards, heights: Cards, deals_left: int, suits: int, weights: Floats, limit: int
) -> tuple[Records, Cards, float]:
    """The one line that the network likes best, its pool, and its prospects."""
    for thorough in (False, True):
        lines, pool = explore(cards, heights, limit, deals_left > 0, thorough)
        prospects = judge(lines, pool, deals_left, suits, weights)
        best = np.argmax(prospects)
        if prospects[best] > HOPELESS:
            break
    return lines[best : best + 1], pool, prospects[best]


@compiled
def reconsider(
    lines: Records,
    pool: Cards,
    worth: Floats,
    unseen: Cards,
    deals_left: int,
    suits: int,
    weights: Floats,
) -> int:
    """Of the few lines worth most, the number of the one that fares best after the new cards."""
    contenders = _contenders(lines, worth)
    if len(contenders) == 1 or worth[contenders[0]] > _SURE:
        return contenders[0]
    # The same guesses for every line, so that luck does not decide between them.
    np.random.seed(len(unseen))
    orders = [np.random.permutation(unseen) for _ in range(1 + _ROWS_GUESSED // len(unseen))]
    best, most = contenders[0], 0.0
    for number in contenders:
        after = _chance_after(lines[number], pool, orders, deals_left, suits, weights)
        opinion = after + _FIRST_OPINION * (chance(worth[number]) - after)
        if opinion > most:
            best, most = number, opinion
    return best


@compiled
def _contenders(lines: Records, worth: Floats) -> list[int]:
    """The best lines, with only a few that turn the same card, or that deal."""
    left = worth.copy()
    least = max(left.max() - _MARGIN, HOPELESS / 2)
    ways = np.zeros(COLUMN_COUNT + 1, np.int64)
    found: list[int] = []
    for _ in range(20 * _CONTENDERS):
        best = int(np.argmax(left))
        if left[best] < least or len(found) == _CONTENDERS:
            break
        left[best] = HOPELESS
        ending = lines[best].source if lines[best].turns else COLUMN_COUNT
        ways[ending] += 1
        if ways[ending] <= _CONTENDERS // 2:
            found.append(best)
    return found


@compiled
def _chance_after(
    line: Record, pool: Cards, orders: list[Cards], deals_left: int, suits: int, weights: Floats
) -> float:
    """On average, with each unseen card in turn coming first from each order."""
    total, limit = 0.0, _LINES_AFTER // suits
    by_first_face = np.full(_FACES, -1.0)
    deals_left -= not line.turns
    for order in orders:
        circle = np.concatenate((order, order))
        for first in range(len(order)):
            face = circle[first]
            if not line.turns or by_first_face[face] < 0:
                cards, heights, shown = show_cards(line, pool, circle[first:])
                by_first_face[face] = 1.0  # with every card in sight, a loss is very rare
                if shown < len(order):
                    prospects = best_line(cards, heights, deals_left, suits, weights, limit)[2]
                    by_first_face[face] = chance(prospects) if prospects > HOPELESS else 0.0
            total += by_first_face[face]
    return total / (len(orders) * len(orders[0]))
