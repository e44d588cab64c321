"""Train the network behind the bots and the hints, by self-play on shuffled packs.

After each game, the estimate for every table that the bot chose moves towards what came after it
(TD(λ)). No seeded deal is played, so no benchmark deal is ever trained on.
"""

import argparse
import random
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from game.engine.advice import sight
from game.engine.advice.measures import FEATURE_COUNT
from game.engine.advice.network import ROW_COUNT, WEIGHTS_FILE, WIDTH
from game.engine.advice.sight import UNKNOWN, Table
from game.engine.board import OPENING_HEIGHTS
from game.engine.cards import SuitCount, pack
from game.engine.scoring import HIDDEN_AT_START
from game.solver.bots.choosing import choose
from game.solver.bots.lines import flatten
from game.solver.bots.network import Floats, learn, trained_weights

_SUITS: tuple[SuitCount, ...] = (1, 2, 1, 2, 4)
_LINES = 250
_LAMBDA = 0.7
# A loss is worth a little for the cards that it turned. With four suits, wins are too rare to
# learn from alone.
_LOSS_WORTH = {1: 0.05, 2: 0.15, 4: 0.25}
_REPORT_EVERY = 10_000


def _self_play(
    suits: SuitCount, weights: Floats, chance: random.Random
) -> tuple[list[tuple[Table, int]], Table]:
    """The tables chosen, each with its deals left, and the table at the end."""
    unseen = [sight.face(card) for card in pack(suits)]
    chance.shuffle(unseen)
    table = tuple(bytes([UNKNOWN] * height) for height in OPENING_HEIGHTS)
    deals_left = 5
    chosen: list[tuple[Table, int]] = []
    while True:
        table = tuple(
            column[:-1] + bytes([unseen.pop()]) if sight.turns_a_card(column) else column
            for column in table
        )
        plan = choose(table, deals_left, suits, weights, _LINES, 0.0, 0)
        if plan is None:
            return chosen, table
        for step in plan.steps:
            table = sight.after(table, step)
        if plan.deals or any(map(sight.turns_a_card, table)):
            chosen.append((table, deals_left))
        if plan.deals:
            deals_left -= 1
            table = tuple(sight.grown(column, bytes([unseen.pop()])) for column in table)


def _untrained_weights() -> Floats:
    weights = np.random.default_rng(0).normal(0, 0.15, (ROW_COUNT, WIDTH)).astype(np.float32)
    weights[:FEATURE_COUNT] *= 0.3
    return weights


def train(weights: Floats, games: int, first_rate: float, output: Path) -> None:
    chance = random.Random(0)
    wins: dict[int, list[bool]] = {}
    for number, suits in enumerate(islice(cycle(_SUITS), games), start=1):
        chosen, end = _self_play(suits, weights, chance)
        turned = 1 - b"".join(end).count(UNKNOWN) / HIDDEN_AT_START
        outcome = _LOSS_WORTH[suits] * turned if any(end) else 1.0
        rate = first_rate * (1.02 - number / games)
        for table, deals_left in reversed(chosen):
            estimate = learn(*flatten(table), deals_left, suits, weights, outcome, rate)
            outcome = _LAMBDA * outcome + (1 - _LAMBDA) * estimate
        wins.setdefault(suits, []).append(not any(end))
        if number % _REPORT_EVERY == 0 or number == games:
            weights.astype("<f2").tofile(output)
            rates = ", ".join(f"{n}-suit {np.mean(won):.1%}" for n, won in wins.items())
            print(f"{number:,} games. Lately won: {rates}", flush=True)
            wins.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250_000)
    parser.add_argument("--rate", type=float, default=0.01, help="at first; it falls to near 0")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    start = trained_weights() if options.resume else _untrained_weights()
    train(start, options.games, options.rate, options.output)
