"""Print puzzles, each with a line that is proven shortest."""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice

from game.engine.diagram import draw
from game.mind.puzzles import book
from game.mind.puzzles.puzzle import Puzzle
from spider_site.cli.compile_notice import notice_if_compiling
from spider_site.cli.record_files import print_json

MOST = 1000
_QUICKLY_MINED = 8  # moves; a longer puzzle can take minutes to find
_TASKS = {"turn": "Turn a card", "column": "Empty a column", "run": "Complete a run"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--count", type=_count, default=1, metavar="N", help=f"up to {MOST}; default: 1"
    )
    parser.add_argument("--fresh", action="store_true", help="mine new ones, of up to 8 moves")
    parser.add_argument("--json", action="store_true", help="print a JSON object for each")


def run(options: argparse.Namespace) -> int:
    for number, puzzle in enumerate(islice(_puzzles(options.fresh), options.count), start=1):
        if options.json:
            print_json(puzzle)
        else:
            print(_in_words(number, puzzle))
        sys.stdout.flush()
    return 0


def _puzzles(fresh: bool) -> Iterator[Puzzle]:
    chance = random.Random()
    if not fresh:
        yield from book.assorted(chance)
        print("The book has no more puzzles. Mining new ones, which is slower.", file=sys.stderr)

    from game.mind.puzzles import mining  # numba is slow to import

    with notice_if_compiling():
        while True:
            yield mining.mine(mining.any_kind(chance, _QUICKLY_MINED), chance)


def _count(text: str) -> int:
    try:
        count = int(text)
    except ValueError:
        count = 0
    if not 1 <= count <= MOST:
        raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a whole number from 1 to {MOST}")
    return count


def _in_words(number: int, puzzle: Puzzle) -> str:
    line = ", ".join(
        f"{move.count} from {move.source} to {move.target}" for move in puzzle.solution
    )
    task = f"Puzzle {number}. {_TASKS[puzzle.goal]} in {puzzle.moves} moves."
    return f"{task}\n\n{draw(puzzle.board)}\nSolution: move {line}.\n"
