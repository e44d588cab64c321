"""Train the network behind the expert, the coach and the hints, by self-play on shuffled packs.

No seeded deal is played, so no benchmark deal is ever trained on. The weights are saved every
minute, and `--done` takes an interrupted run up again. No two runs give the same weights.
"""

import argparse
import os
import random
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import numpy as np

from game.engine.cards import SUIT_COUNTS, SuitCount, pack
from game.mind.network import NETWORK, WEIGHTS_FILE, aligned, trained_network
from game.mind.search.workspace import forget_columns, new_desk
from game.mind.small_bots.network import Floats, trained_weights
from game.mind.solver.states import Record, Records
from game.mind.tables import face
from tools.training.imitation import imitate
from tools.training.learning import BATCH, batch_gradient, descend
from tools.training.self_play import LESSON, LESSONS_A_DECISION, MOST_DECISIONS, play

_ROUND: tuple[SuitCount, ...] = (1, 2, 2, 4, 2, 2) + (4,) * 26
_PACKS = {suits: np.array(list(map(face, pack(suits))), np.uint8) for suits in SUIT_COUNTS}
_TAUGHT = 0.04  # the share of a run in which it copies the other bots' network
_REMEMBERED = 1_000_000  # lessons
_REHEARSALS = 2  # of each, on average
_SLIPS = (0.0,) * 12 + (0.03, 0.03, 0.1, 0.4)  # so that it knows careless players' tables too
_SURE = (3.0, 3.0, 4.0, 15.0)  # most games stop once they are as good as decided

# Each of these goes through its values as the run goes from 0 to 1.
_RATE = ((0, _TAUGHT, 0.35, 1), (1.5e-3, 3e-4, 2e-4, 2e-5))
_LINES = ((0, 0.3, 0.35), (250, 350, 2500))  # quick games first, and then those of a strong player
# A loss is worth a little for how far it got, so that a lost game is still played with care.
_LOSS_WORTH = ((0, 0.2), (0.1, 0.02))


class Training:
    def __init__(self, weights: Floats, minutes: float, done: float, output: Path) -> None:
        self.weights, self.output = weights, output
        self.average = weights.copy()  # steadier than the weights: it plays, and it is saved
        self.gradient, self.mean = aligned(NETWORK).view(np.float32), np.zeros_like(weights)
        self.square = np.ones_like(weights)
        self.lessons = np.zeros(_REMEMBERED, LESSON)
        self.lesson_count = self.games = 0
        self.won: dict[int, deque[float]] = {n: deque(maxlen=4000) for n in SUIT_COUNTS}
        self.errors: deque[float] = deque(maxlen=2000)
        self.seconds = 60 * minutes
        self.saved = time.monotonic()
        self.started = self.saved - done * self.seconds
        self.lock = threading.Lock()

    @property
    def done(self) -> float:
        return (time.monotonic() - self.started) / self.seconds

    def run(self) -> None:
        desk = new_desk(4)
        while self.done < 1:
            taught = self.done < _TAUGHT
            lessons = self._imitate(desk) if taught else self._play_round(desk)
            with self.lock:
                self._learn(desk, lessons)
                if time.monotonic() > self.saved + 60:
                    self.save()

    def _player(self, desk: Record) -> Record:
        network = aligned(NETWORK)
        network.view(np.float32)[:] = self.average
        forget_columns(desk)
        return network[0]

    def _imitate(self, desk: Record) -> Records:
        network, games = self._player(desk), []
        for suits in _ROUND[:10]:
            desk["suits"] = suits
            games.append(imitate(desk, network, trained_weights(), _PACKS[suits]))
        return np.concatenate(games, dtype=LESSON)

    def _play_round(self, desk: Record) -> Records:
        network = self._player(desk)
        limit, loss_worth = int(np.interp(self.done, *_LINES)), np.interp(self.done, *_LOSS_WORTH)
        lessons = np.zeros(len(_ROUND) * MOST_DECISIONS * LESSONS_A_DECISION, LESSON)
        count = 0
        for suits in _ROUND:
            desk["suits"], slips, sure = suits, random.choice(_SLIPS), random.choice(_SURE)
            outcome, written = play(
                desk, network, _PACKS[suits], limit, slips, sure, loss_worth, lessons[count:]
            )
            count += written
            if not slips:
                self.won[suits].append(outcome)
        return lessons[:count]

    def _learn(self, desk: Record, lessons: Records) -> None:
        self.lessons.put(self.lesson_count + np.arange(len(lessons)), lessons, mode="wrap")
        self.lesson_count += len(lessons)
        self.games += len(_ROUND)
        rate = np.interp(self.done, *_RATE)
        network, gradient = self.weights.view(NETWORK)[0], self.gradient.view(NETWORK)[0]
        for _ in range(round(_REHEARSALS * len(lessons) / BATCH)):
            # The newer a lesson, the likelier: old ones tell of a weaker player.
            ages = np.random.random(BATCH) ** 2 * min(self.lesson_count, _REMEMBERED)
            batch = self.lessons.take(self.lesson_count - 1 - ages.astype(int), mode="wrap")
            self.errors.append(batch_gradient(desk, network, batch, gradient))
            descend(self.weights, self.gradient, self.mean, self.square, rate)
        self.average += (0.03 if self.done < _TAUGHT else 0.01) * (self.weights - self.average)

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
            f" error {fmean(self.errors) ** 0.5:.3f}. Lately won: {won}",
            flush=True,
        )


def _untrained_weights() -> Floats:
    network, chance = aligned(NETWORK), np.random.default_rng(0)
    spreads = {"features": 0.005, "relations": 0.05, "tallies": 0.02, "units": 0.1}
    for name, spread in spreads.items():
        network[name] = chance.normal(0, spread, network[name].shape)
    network["outputs"] = chance.normal(0, 0.15, network["outputs"].shape[-1])
    return network.view(np.float32)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=100, help="that the whole run takes")
    parser.add_argument("--done", type=float, default=0, help="go on from this share of a run")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    start = trained_network(options.output).view("f4") if options.done else _untrained_weights()
    training = Training(start, options.minutes, options.done, options.output)
    with ThreadPoolExecutor(options.threads) as pool:
        for thread in [pool.submit(training.run) for _ in range(options.threads)]:
            thread.result()
    training.save()
