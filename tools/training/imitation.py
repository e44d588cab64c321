"""A head start: lessons whose targets are the estimates of the other bots' network."""

import numpy as np

from game.mind.compiling import compiled
from game.mind.network import ENDING, PROMISE
from game.mind.search.best_first import lay_out, packed, search, show_cards
from game.mind.small_bots.lines import Cards, begin
from game.mind.small_bots.network import HOPELESS, Floats, chance, judge
from game.mind.solver.states import Record, Records
from tools.training.self_play import LESSON, MOST_DECISIONS, OPENING, note

_LINES = 60
_ENDINGS = 8  # of each decision, the best and some others


@compiled
def _estimate(desk: Record, line: int, teacher: Floats) -> float:
    table = packed(desk, line)
    heights = desk.height[desk.columns[line].astype(np.int64)].astype(np.uint8)
    lines, pool = begin(table[table > 0], heights, 1)
    lines[0].turns |= desk.deals_left == 0  # or it would pass over a run taken off
    return chance(judge(lines, pool, desk.deals_left, desk.suits, teacher)[0])


@compiled
def imitate(desk: Record, network: Record, teacher: Floats, pack: Cards) -> Records:
    """The lessons of a game in which the teacher chooses among a few of the pupil's lines."""
    lessons, count = np.zeros(MOST_DECISIONS * (_ENDINGS + 1), LESSON), 0
    unseen, deals_left = np.random.permutation(pack), 5
    table, came = show_cards(OPENING, False, unseen)
    while came < len(unseen):
        unseen = unseen[came:]
        lay_out(desk, network, table, unseen, deals_left)
        first = search(desk, network, _LINES)
        if desk.worth[first] == HOPELESS:
            break
        others = np.random.permutation(np.flatnonzero(desk.worth[: desk.line_count] > HOPELESS))
        best, most = first, 0.0
        for number in range(min(len(others), _ENDINGS)):
            line = others[number] if number else first
            note(lessons[count], desk, line, unseen, ENDING)
            lessons[count].target = _estimate(desk, line, teacher)
            if lessons[count].target > most:
                best, most = line, lessons[count].target
            count += 1
        note(lessons[count], desk, 0, unseen, PROMISE)
        lessons[count].target = most
        count += 1
        deals = deals_left > 0 and not desk.turns[best]
        deals_left -= deals
        table, came = show_cards(packed(desk, best), deals, unseen)
    return lessons[:count]
