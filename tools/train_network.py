"""Train the network behind the easy, medium and hard bots, by self-play on shuffled packs.

After each game, the estimate for every table that the bot chose moves towards what came after it
(TD(λ)). No seeded deal is played, so no benchmark deal is ever trained on. Threads share the
weights without locks, so no two runs give the same.
"""

import argparse
import os
import random
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numba
import numpy as np

from game.engine.board import COLUMN_COUNT, OPENING_HEIGHTS
from game.engine.cards import SUIT_COUNTS, SuitCount, pack
from game.engine.scoring import HIDDEN_AT_START
from game.mind import tables as sight
from game.mind.measures import FEATURE_COUNT
from game.mind.small_bots.guessing import best_line, show_cards
from game.mind.small_bots.lines import Cards, begin, column, flatten
from game.mind.small_bots.network import HOPELESS, Floats, chance, learn, trained_weights
from game.mind.small_network import ROW_COUNT, WEIGHTS_FILE, WIDTH

_SUITS: tuple[SuitCount, ...] = (1, 1, 2, 1, 1, 4, 1, 1, 2)
_LINES = 200
_LAMBDA = 0.6
# A loss is worth a little for the cards that it turned. With four suits, wins are too rare to
# learn from alone.
_LOSS_WORTH = {1: 0.05, 2: 0.15, 4: 0.25}
# Most one-suit games are never in doubt, and teach little. So most games stop once they are as
# good as won, and many one-suit games start from a close spot in an earlier one.
_SURE = 5.0
_PLAYED_OUT = 0.15
_RESTARTED = 0.6
_ROUND = 9000
_AVERAGED = 0.4  # the share of the last rounds whose weights are averaged


class Spot(NamedTuple):
    """A table that is about to show a new card."""

    cards: Cards
    heights: Cards
    deals_left: int
    unseen: Cards


@numba.njit(nogil=True)
def _play_and_learn(
    start: Spot, suits: int, weights: Floats, sure: float, loss_worth: float, rate: float
) -> tuple[float, list[Spot]]:
    """The outcome, and a few spots at which it was in doubt."""
    lines, pool = begin(start.cards, start.heights, 1)
    deals_left, unseen = start.deals_left, np.random.permutation(start.unseen)
    chosen = [start]
    while True:
        cards, heights, shown = show_cards(lines[0], pool, unseen)
        unseen, deals_left = unseen[shown:], deals_left - (not lines[0].turns)
        if len(unseen) == 0:
            result = 1.0
            break
        lines, pool, prospects = best_line(cards, heights, deals_left, suits, weights, _LINES)
        if prospects == HOPELESS:
            result = loss_worth * (1 - len(unseen) / HIDDEN_AT_START)
            break
        if prospects > sure:
            result = chance(prospects)
            break
        line = lines[0]
        table = [card for index in range(COLUMN_COUNT) for card in column(line, pool, index)]
        chosen.append(Spot(np.array(table), line.height.astype(np.uint8), deals_left, unseen))

    outcome, close = result, chosen[:0]
    for spot in chosen[:0:-1]:
        estimate = learn(spot.cards, spot.heights, spot.deals_left, suits, weights, outcome, rate)
        outcome = _LAMBDA * outcome + (1 - _LAMBDA) * estimate
        if np.random.random() < 0.4 * estimate * (1 - estimate):
            close.append(spot)
    return result, close


def _opening(suits: SuitCount) -> Spot:
    table = tuple(bytes([sight.UNKNOWN] * height) for height in OPENING_HEIGHTS)
    cards, heights = (part.copy() for part in flatten(table))
    return Spot(cards, heights, 5, np.array(list(map(sight.face, pack(suits))), np.uint8))


def _untrained_weights() -> Floats:
    weights = np.random.default_rng(0).normal(0, 0.1, (ROW_COUNT, WIDTH)).astype(np.float32)
    weights[:FEATURE_COUNT] *= 0.3
    return weights


def train(weights: Floats, games: int, first_rate: float, output: Path) -> None:
    openings = {suits: _opening(suits) for suits in SUIT_COUNTS}
    close_spots: deque[Spot] = deque(maxlen=2000)
    results: dict[int, deque[float]] = {suits: deque(maxlen=5000) for suits in SUIT_COUNTS}

    def play(count: int, rate: float) -> None:
        for suits in islice(cycle(_SUITS), count):
            restarts = suits == 1 and close_spots and random.random() < _RESTARTED
            start = random.choice(close_spots) if restarts else openings[suits]
            sure = np.inf if random.random() < _PLAYED_OUT else _SURE
            result, close = _play_and_learn(start, suits, weights, sure, _LOSS_WORTH[suits], rate)
            if suits == 1:
                close_spots.extend(close)
            if not restarts:
                results[suits].append(result > 0.5)

    rounds, threads = max(games // _ROUND, 1), os.cpu_count() or 1
    latest: deque[Floats] = deque(maxlen=max(round(rounds * _AVERAGED), 1))
    with ThreadPoolExecutor(threads) as pool:
        for done in range(rounds):
            rate = first_rate * (1 - 0.85 * done / rounds)
            list(pool.map(play, [_ROUND // threads] * threads, [rate] * threads))
            latest.append(weights.copy())
            rates = ", ".join(f"{n}-suit {fmean(won):.1%}" for n, won in results.items())
            print(f"{(done + 1) * _ROUND:,} games. Lately won: {rates}", flush=True)
    np.mean(latest, axis=0).astype("<f2").tofile(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=720_000)
    parser.add_argument("--rate", type=float, default=0.006, help="at first; it then falls")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    start = trained_weights() if options.resume else _untrained_weights()
    train(start, options.games, options.rate, options.output)
