"""How many deals the solver wins, how fast, and how short its wins become.

Its costs were tuned on pysol:1 to pysol:5000, so the default deals start well after those.
"""

import argparse
import json
import math
import random
import resource
import sys
import time
from collections.abc import Sequence
from itertools import count, islice
from statistics import median

from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.mind.bots import play
from game.mind.levels import LEVELS
from game.mind.solver import search
from game.mind.solver.review import review

_SECONDS = 10


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench solver", description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=20001, help="the first PySol deal")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=4)
    parser.add_argument(
        "--seconds",
        type=float,
        default=_SECONDS,
        help="wall-clock limit: raise it on a busy machine",
    )
    parser.add_argument("--shorten", type=int, default=200, help="how many of the wins to shorten")
    parser.add_argument("--reviews", type=int, default=20, help="how many lost games to review")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    figures = measure(options) | _reviews(options)
    for name, value in figures.items():
        print(f"{name.replace('_', ' ')}: {value}")
    if options.json:
        print(json.dumps(figures))
    return 0


def measure(options: argparse.Namespace) -> dict[str, object]:
    search.warm_up()
    cpu: list[float] = []
    wall: list[float] = []
    wins, unsolved = [], []
    for number in range(options.first, options.first + options.deals):
        board = deal(f"pysol:{number}", options.suits)
        cpu_before, wall_before = time.process_time(), time.perf_counter()
        win = search.solve(board, options.seconds)
        cpu.append(time.process_time() - cpu_before if win else math.inf)
        wall.append(time.perf_counter() - wall_before if win else math.inf)
        if win:
            wins.append((board, win))
        else:
            unsolved.append(number)

    sample = wins[: options.shorten]
    cpu_before = time.process_time()
    shortened = [len(search.shorten(board, win, options.seconds)) for board, win in sample]
    shortening = time.process_time() - cpu_before
    return {
        "suits": options.suits,
        "deals": options.deals,
        "unsolved": unsolved,
        "wall_clock": _timing(wall),
        "cpu_time": _timing(cpu),
        "peak_megabytes": _peak_megabytes(),
        "median_actions": median(len(win) for _, win in wins) if wins else None,
        "median_actions_shortened": median(shortened) if sample else None,
        "cpu_seconds_per_shortening": round(shortening / len(sample), 3) if sample else None,
    }


def _reviews(options: argparse.Namespace) -> dict[str, object]:
    """Of games that the easy bot lost, given all the time that they want."""
    boards = (deal(f"pysol:{number}", options.suits) for number in count(options.first))
    games = ((board, play(board, LEVELS["easy"], random.Random(1))) for board in boards)
    seconds = []
    for board, (plans, _) in islice(
        (game for game in games if not game[1].end.won), options.reviews
    ):
        before = time.process_time()
        review(board, [action for plan in plans for action in plan.actions()], math.inf)
        seconds.append(round(time.process_time() - before, 1))
    spread = {"median": median(seconds), "longest": max(seconds)} if seconds else None
    return {"cpu_seconds_per_review": spread}


def _timing(seconds: list[float]) -> dict[str, float | None]:
    middle = median(seconds)
    return {
        "share_within_10_s": sum(taken <= _SECONDS for taken in seconds) / len(seconds),
        "share_within_1_s": sum(taken <= 1 for taken in seconds) / len(seconds),
        "median_seconds": round(middle, 4) if middle <= _SECONDS else None,
    }


def _peak_megabytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit // 10**6
