"""Train the network from nothing, by self-play on shuffled packs.

No seeded deal is played, so no benchmark deal is ever trained on. The weights are saved every
minute, and `--done` resumes an interrupted run. No two runs give the same weights.
"""

import argparse
import os
import random
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path
from statistics import fmean

import numpy as np

from game.engine.cards import SUIT_COUNTS, SuitCount, pack
from game.mind.compiling import Records
from game.mind.network import NETWORK, UNITS, WEIGHTS_FILE, WIDTH, aligned, trained_network
from game.mind.search.workspace import blank_workspace
from game.mind.tables import face
from tools.training.learning import (
    BATCH,
    Floats,
    batch_gradient,
    descend,
    share_between_stages,
    usual_errors,
)
from tools.training.self_play import MOST_DECISIONS, SAMPLE, SAMPLES_A_DECISION, Manner, play

# The suits of the games between two updates. An untrained network wins only with few suits.
_EARLY_ROUND: tuple[SuitCount, ...] = (1, 1, 1, 2, 2, 2, 2, 4)
_ROUND: tuple[SuitCount, ...] = (1,) * 4 + (2,) * 10 + (4,) * 18
_EARLY = 0.3  # the share of a run that plays early rounds
_PACKS = {suits: np.array(list(map(face, pack(suits))), np.uint8) for suits in SUIT_COUNTS}
_REMEMBERED = 6_000_000  # samples
_REHEARSALS = 4  # of each, on average
_SLIPS = (0.0,) * 12 + (0.03, 0.03, 0.1, 0.4)  # so that it knows careless players' tables too
_SURE = (4.0, 5.0, 15.0)  # log-odds at which a game counts as decided, and stops

# Schedules: points in the run, from 0 to 1, and the values there.
_RATE = ((0, _EARLY, 0.5, 1), (1.5e-3, 6e-4, 3e-4, 2e-5))
_LINES = ((0, _EARLY, 0.5), (150, 300, 1200))  # quick games first, and then a strong player's
# A loss earns something for how far it got, so that there is something to learn before any win.
_LOSS_WORTH = ((0, _EARLY, 0.5), (0.6, 0.4, 0.02))
# A new network's own estimates are worth little, so its targets follow the outcomes more closely.
_TRUST = ((0, _EARLY, 0.5), (0.9, 0.7, 0.5))


class Training:
    def __init__(self, weights: Floats, minutes: float, done: float, output: Path) -> None:
        self.weights, self.output = weights, output
        self.average = weights.copy()  # steadier than the weights: it plays, and it is saved
        self.gradient, self.mean = aligned(NETWORK).view(np.float32), np.zeros_like(weights)
        self.square = np.ones_like(weights)
        self.samples = np.zeros(_REMEMBERED, SAMPLE)
        self.sample_count = self.games = 0
        self.won: dict[int, deque[float]] = {n: deque(maxlen=1000) for n in SUIT_COUNTS}
        self.errors: deque[float] = deque(maxlen=2000)
        self.usual_errors = usual_errors()
        self.seconds = 60 * minutes
        self.saved = time.monotonic()
        self.started = time.process_time() - done * self.seconds
        self.lock = threading.Lock()

    @property
    def done(self) -> float:
        """The share of the run's CPU time that is spent."""
        return (time.process_time() - self.started) / self.seconds

    def compile(self) -> None:
        """Plays a first round off the clock, or a short run would spend its start on compiling."""
        before = time.process_time()
        self._learn(self._play_round())
        self.started += time.process_time() - before

    def run(self) -> None:
        while self.done < 1:
            samples = self._play_round()
            with self.lock:
                self._learn(samples)
                if time.monotonic() > self.saved + 60:
                    self.save()

    def _play_round(self) -> Records:
        network = aligned(NETWORK)
        network.view(np.float32)[:] = self.average
        samples = np.zeros(len(_ROUND) * MOST_DECISIONS * SAMPLES_A_DECISION, SAMPLE)
        count = 0
        for suits in _EARLY_ROUND if self.done < _EARLY else _ROUND:
            work, manner = blank_workspace(suits), _manner(self.done, suits)
            outcome, written = play(work, network[0], _PACKS[suits], manner, samples[count:])
            count += written
            self.games += 1
            if not manner.slips:
                self.won[suits].append(outcome)
        return samples[:count]

    def _learn(self, samples: Records) -> None:
        self.samples.put(self.sample_count + np.arange(len(samples)), samples, mode="wrap")
        self.sample_count += len(samples)
        work, rate = blank_workspace(4), np.interp(self.done, *_RATE)
        network, gradient = self.weights.view(NETWORK)[0], self.gradient.view(NETWORK)[0]
        for _ in range(ceil(_REHEARSALS * len(samples) / BATCH)):
            # Newer samples are drawn more often, since old ones come from a weaker player.
            ages = np.random.random(BATCH) ** 2 * min(self.sample_count, _REMEMBERED)
            batch = self.samples.take(self.sample_count - 1 - ages.astype(int), mode="wrap")
            self.errors.append(batch_gradient(work, network, batch, gradient, self.usual_errors))
            share_between_stages(gradient)
            descend(self.weights, self.gradient, self.mean, self.square, rate)
        self.average += (0.05 if self.done < _EARLY else 0.01) * (self.weights - self.average)

    def save(self) -> None:
        unfinished = self.output.with_suffix(".part")
        self.average.astype("<f2").tofile(unfinished)
        unfinished.replace(self.output)
        self.saved = time.monotonic()
        won = ", ".join(
            f"{n}-suit {fmean(list(games) or [0]):.1%}" for n, games in self.won.items()
        )
        print(
            f"Done {self.done:.2f}: {self.games:,} games, {time.process_time() / 60:.0f} CPU min,"
            f" error {fmean(self.errors) ** 0.5:.3f}. Recent mean outcome: {won}",
            flush=True,
        )


def _manner(done: float, suits: SuitCount) -> Manner:
    return Manner(
        lines=int(np.interp(done, *_LINES)),
        slips=random.choice(_SLIPS),
        # Early games are played out, or the network would only learn its own guesses.
        # So are those with few suits, which are mostly lost from a position that looks won.
        sure=max(_SURE) if done < _EARLY or suits < 4 else random.choice(_SURE),
        loss_worth=float(np.interp(done, *_LOSS_WORTH)),
        trust=float(np.interp(done, *_TRUST)),
    )


def _untrained_weights() -> Floats:
    network, chance = aligned(NETWORK), np.random.default_rng(0)
    spreads = {"features": 0.005, "relations": 0.05, "tallies": 0.02}
    for name, spread in spreads.items():
        network[name] = chance.normal(0, spread, network[name].shape)
    network["units"] = chance.normal(0, 0.1, (WIDTH, UNITS))  # the same at every stage
    network["outputs"] = chance.normal(0, 0.15, UNITS)
    return network.view(np.float32)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.train_network", description=__doc__)
    parser.add_argument("--minutes", type=float, default=200, help="of CPU, for the whole run")
    parser.add_argument("--done", type=float, default=0, help="go on from this share of a run")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    start = trained_network(options.output).view("f4") if options.done else _untrained_weights()
    training = Training(start, options.minutes, options.done, options.output)
    training.compile()
    with ThreadPoolExecutor(options.threads) as pool:
        for thread in [pool.submit(training.run) for _ in range(options.threads)]:
            thread.result()
    training.save()
