"""How many deals the solver wins, how fast, and how short its wins become.

Its costs were tuned on pysol:1 to pysol:5000, so the default deals start well after those.
"""

import argparse
import json
import resource
import sys
import time
from collections.abc import Sequence
from statistics import median

from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.solver import search

_SECONDS = 10


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench solver", description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=20001, help="the first PySol deal")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=4)
    parser.add_argument("--shorten", type=int, default=200, help="how many of the wins to shorten")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    figures = measure(options)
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
        win = search.solve(board, _SECONDS)
        cpu.append(time.process_time() - cpu_before if win else float("inf"))
        wall.append(time.perf_counter() - wall_before if win else float("inf"))
        if win:
            wins.append((board, win))
        else:
            unsolved.append(number)

    sample = wins[: options.shorten]
    cpu_before = time.process_time()
    shortened = [len(search.shorten(board, win, _SECONDS)) for board, win in sample]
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
