"""Games of the network on shuffled packs, and the training samples that each yields."""

from math import ceil
from typing import NamedTuple

import numpy as np

from game.engine.board import COLUMN_COUNT, OPENING_HEIGHTS
from game.engine.cards import CARD_COUNT
from game.engine.scoring import HIDDEN_AT_START
from game.mind.compiling import Cards, Record, Records, compiled, helper
from game.mind.network import POTENTIAL, VALUE, WON
from game.mind.search.best_first import NO_PROGRESS, packed, search, set_root, show_cards
from game.mind.search.evaluation import win_chance
from game.mind.tables import UNKNOWN

SAMPLE = np.dtype(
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
SAMPLES_A_DECISION = 3

_OPENING = np.array([card for n in OPENING_HEIGHTS for card in [UNKNOWN] * n + [0]], np.uint8)
_GUESSES = 30  # at the next cards, to tell how lucky the true ones were
_SEARCHED = 6  # one guess in so many at a row is searched, since its potential alone is too rough


class Manner(NamedTuple):
    """How a game is played, and what is learnt from it."""

    lines: int  # searched at each decision
    slips: float  # the share of decisions in which a random plan is played
    sure: float  # the log-odds at which the game counts as decided, and stops
    loss_worth: float  # the outcome of a loss that came within a card of winning
    trust: float  # the λ of TD(λ): how far a target follows what really happened


@helper
def _write_sample(sample: Record, work: Record, line: int, unseen: Cards, output: int) -> None:
    table = packed(work, line)
    for place in range(len(table)):
        sample.table[place] = table[place]
    for place in range(len(unseen)):
        sample.unseen[place] = unseen[place]
    sample.table_size, sample.unseen_count = len(table), len(unseen)
    sample.deals_left, sample.suits, sample.output = work.deals_left, work.suits, output


@helper
def _luck(
    work: Record,
    network: Record,
    table: Cards,
    deals: bool,
    unseen: Cards,
    deals_left: int,
    limit: int,
) -> float:
    """How much better the next cards look than others that might have come. Its mean is zero."""
    guesses, circle = min(_GUESSES, len(unseen)), np.concatenate((unseen, unseen))
    potentials, surprises = np.zeros(guesses), np.zeros(ceil(guesses / _SEARCHED))
    for guess in range(guesses):  # the first is the truth
        coming = circle[guess * len(unseen) // guesses :][: len(unseen)]
        shown, came = show_cards(table, deals, coming)
        set_root(work, network, shown, coming[came:], deals_left)
        potentials[guess] = win_chance(work.potential[0])
        if deals and guess % _SEARCHED == 0:
            found = win_chance(max(work.value[search(work, network, limit)], -WON))
            surprises[guess // _SEARCHED] = found - potentials[guess]
    return float(potentials[0] - potentials.mean() + surprises[0] - surprises.mean())


@compiled
def play(
    work: Record, network: Record, pack: Cards, manner: Manner, samples: Records
) -> tuple[float, int]:
    """Play a game on a shuffle of the pack.

    Returns its outcome and how many samples were written. Their targets are TD(λ) returns. Luck is
    subtracted from the outcome and the targets, which leaves the same mean with less noise.
    """
    unseen, deals_left = np.random.permutation(pack), 5
    table, came = show_cards(_OPENING, False, unseen)
    bests, lucks = np.zeros(MOST_DECISIONS), np.zeros(MOST_DECISIONS)
    slipped = np.zeros(MOST_DECISIONS, np.bool_)
    made = 0
    while True:
        unseen = unseen[came:]
        set_root(work, network, table, unseen, deals_left)
        line = search(work, network, manner.lines)
        _write_sample(samples[SAMPLES_A_DECISION * made], work, 0, unseen, POTENTIAL)
        if work.value[line] == NO_PROGRESS:
            line = int(np.argmin(work.mess[: work.line_count]))
            if line and work.line_count >= manner.lines:
                table, came = packed(work, line), 0
                continue
            progress = 1 - 0.7 * len(unseen) / HIDDEN_AT_START - 0.3 * len(table) / 114
            outcome = manner.loss_worth * progress
            break
        bests[made] = win_chance(work.value[line])
        if abs(work.value[line]) > manner.sure or made == MOST_DECISIONS - 1:
            outcome = bests[made]
            break
        if np.random.random() < manner.slips:
            endings = np.flatnonzero(work.value[: work.line_count] > NO_PROGRESS)
            line, slipped[made] = endings[np.random.randint(len(endings))], True
        midway = work.parent[line] if line else 0
        while midway and np.random.random() < 0.5:
            midway = work.parent[midway]
        midway = 0 if slipped[made] else midway
        _write_sample(samples[SAMPLES_A_DECISION * made + 1], work, midway, unseen, POTENTIAL)
        _write_sample(samples[SAMPLES_A_DECISION * made + 2], work, line, unseen, VALUE)
        ending, deals = packed(work, line), deals_left > 0 and not work.turns[line]
        deals_left -= deals
        table, came = show_cards(ending, deals, unseen)
        if came:
            lucks[made] = _luck(work, network, ending, deals, unseen, deals_left, manner.lines)
        made += 1

    target = samples[SAMPLES_A_DECISION * made].target = outcome
    for decision in range(made - 1, -1, -1):
        first = SAMPLES_A_DECISION * decision
        target -= lucks[decision]
        samples[first + 2].target = target
        trust = 0.0 if slipped[decision] else manner.trust
        target = trust * target + (1 - trust) * bests[decision]
        # The potential predicts what a search will find, so its target leans towards that.
        samples[first].target = samples[first + 1].target = (target + bests[decision]) / 2
    return outcome - lucks.sum(), SAMPLES_A_DECISION * made + 1
