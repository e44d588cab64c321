"""Games of the network against shuffled packs, and the lessons that each leaves."""

import numpy as np

from game.engine.board import COLUMN_COUNT, OPENING_HEIGHTS
from game.engine.cards import CARD_COUNT
from game.engine.scoring import HIDDEN_AT_START
from game.mind.compiling import compiled
from game.mind.network import ENDING, PROMISE
from game.mind.search.best_first import lay_out, packed, search, show_cards, tidiest
from game.mind.small_bots.lines import Cards
from game.mind.small_bots.network import HOPELESS, chance
from game.mind.solver.states import Record, Records
from game.mind.tables import UNKNOWN

LESSON = np.dtype(
    [
        ("table", np.uint8, CARD_COUNT + COLUMN_COUNT),
        ("unseen", np.uint8, CARD_COUNT),
        ("table_size", np.uint8),
        ("unseen_count", np.uint8),
        ("deals_left", np.int64),
        ("suits", np.uint8),
        ("output", np.uint8),
        ("target", np.float32),
    ],
    align=True,
)
MOST_DECISIONS = 90
LESSONS_A_DECISION = 3

OPENING = np.array([card for n in OPENING_HEIGHTS for card in [UNKNOWN] * n + [0]], np.uint8)
_LAMBDA = 0.7
_GUESSES = 10  # at the next cards, to tell how lucky the true ones were


@compiled
def note(lesson: Record, desk: Record, line: int, unseen: Cards, output: int) -> None:
    table = packed(desk, line)
    for place in range(len(table)):
        lesson.table[place] = table[place]
    for place in range(len(unseen)):
        lesson.unseen[place] = unseen[place]
    lesson.table_size, lesson.unseen_count = len(table), len(unseen)
    lesson.deals_left, lesson.suits, lesson.output = desk.deals_left, desk.suits, output


@compiled
def _promise(
    desk: Record, network: Record, table: Cards, deals: bool, coming: Cards, deals_left: int
) -> float:
    shown, came = show_cards(table, deals, coming)
    lay_out(desk, network, shown, coming[came:], deals_left)
    return chance(desk.promise[0])


@compiled
def _luck(
    desk: Record, network: Record, table: Cards, deals: bool, unseen: Cards, deals_left: int
) -> float:
    """How much better the next cards look than others that might have come. Its mean is zero."""
    guesses = min(_GUESSES, len(unseen))
    if guesses < 2:
        return 0.0
    circle = np.concatenate((unseen, unseen))
    usual = 0.0
    for guess in range(1, guesses):
        coming = circle[guess * len(unseen) // guesses :][: len(unseen)]
        usual += _promise(desk, network, table, deals, coming, deals_left)
    true = _promise(desk, network, table, deals, unseen, deals_left)
    return true - (usual + true) / guesses


@compiled
def play(
    desk: Record,
    network: Record,
    pack: Cards,
    limit: int,
    slips: float,
    sure: float,
    loss_worth: float,
    lessons: Records,
) -> tuple[float, int]:
    """Play a game, with a share of `slips`, until the log-odds pass `sure` either way.

    Returns its outcome and how many lessons were written, whose targets are what came after
    (TD(λ)). Luck is taken out of both, which leaves the same mean with less noise.
    """
    unseen, deals_left = np.random.permutation(pack), 5
    table, came = show_cards(OPENING, False, unseen)
    bests, lucks = np.zeros(MOST_DECISIONS), np.zeros(MOST_DECISIONS)
    slipped = np.zeros(MOST_DECISIONS, np.bool_)
    made = 0
    while True:
        unseen = unseen[came:]
        lay_out(desk, network, table, unseen, deals_left)
        line = search(desk, network, limit)
        note(lessons[LESSONS_A_DECISION * made], desk, 0, unseen, PROMISE)
        if desk.worth[line] == HOPELESS:
            line = tidiest(desk)
            if line and desk.line_count >= limit:
                table, came = packed(desk, line), 0
                continue
            progress = 1 - 0.7 * len(unseen) / HIDDEN_AT_START - 0.3 * len(table) / 114
            outcome = loss_worth * progress
            break
        bests[made] = chance(desk.worth[line])
        if abs(desk.worth[line]) > sure or made == MOST_DECISIONS - 1:
            outcome = bests[made]
            break
        if np.random.random() < slips:
            endings = np.flatnonzero(desk.worth[: desk.line_count] > HOPELESS)
            line, slipped[made] = endings[np.random.randint(len(endings))], True
        midway = desk.parent[line] if line else 0
        while midway and np.random.random() < 0.5:
            midway = desk.parent[midway]
        midway = 0 if slipped[made] else midway
        note(lessons[LESSONS_A_DECISION * made + 1], desk, midway, unseen, PROMISE)
        note(lessons[LESSONS_A_DECISION * made + 2], desk, line, unseen, ENDING)
        ending, deals = packed(desk, line), deals_left > 0 and not desk.turns[line]
        deals_left -= deals
        table, came = show_cards(ending, deals, unseen)
        if came:
            lucks[made] = _luck(desk, network, ending, deals, unseen, deals_left)
        made += 1

    target = lessons[LESSONS_A_DECISION * made].target = outcome
    for decision in range(made - 1, -1, -1):
        first = LESSONS_A_DECISION * decision
        target -= lucks[decision]
        lessons[first + 2].target = target
        trust = 0.0 if slipped[decision] else _LAMBDA
        target = trust * target + (1 - trust) * bests[decision]
        # The promise is of what a search will find, so it leans on that more than on the outcome.
        lessons[first].target = lessons[first + 1].target = (target + bests[decision]) / 2
    return outcome - lucks.sum(), LESSONS_A_DECISION * made + 1
