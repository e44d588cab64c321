"""Carry a game on to a win, with every card known."""

import argparse
import math
import sys
import time
from collections import deque

import msgspec

from game.engine.actions import DealRow, Move
from game.engine.cards import SUIT_COUNTS
from game.engine.errors import Malformed
from game.engine.records import MAX_ACTIONS, Record
from spider_site.cli.record_files import load_record, print_json, read_seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("file", nargs="?", metavar="FILE", help="a game record; - is standard input")
    start.add_argument("--seed", help="any text, or pysol:N")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="with --seed; default: 1")
    parser.add_argument(
        "--seconds", type=_seconds, default=10.0, metavar="T", help="search time; default: 10"
    )
    parser.add_argument("--shorten", action="store_true", help="then look for a shorter win")
    parser.add_argument("--json", action="store_true", help="print the record, carried on to a win")


def run(options: argparse.Namespace) -> int:
    record = _starting_record(options)
    board = deque(record.replay(), maxlen=1)[0].board

    from game.solver import search  # numba is slow to import, and no other command needs it

    search.warm_up()
    deadline = time.monotonic() + options.seconds
    win = search.solve(board, options.seconds)
    if win is None:
        print("spider: no win found, which does not prove that there is none", file=sys.stderr)
        return 1
    if options.shorten:
        win = search.shorten(board, win, deadline - time.monotonic())
    if not options.json:
        for number, action in enumerate(win, start=len(record.actions) + 1):
            print(f"{number:>4}. {_in_words(action)}")
        print(f"Won. Actions: {len(record.actions) + len(win)}.")
    elif len(record.actions) + len(win) > MAX_ACTIONS:
        raise Malformed(f"with its win, the record would pass {MAX_ACTIONS:,} actions")
    else:
        print_json(msgspec.structs.replace(record, actions=[*record.actions, *win]))
    return 0


def _starting_record(options: argparse.Namespace) -> Record:
    if options.seed is not None:
        return Record(suits=options.suits or 1, seed=read_seed(options.seed))
    if options.suits:
        raise Malformed("--suits goes with --seed: a record gives its own")
    return load_record(options.file)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return seconds


def _in_words(action: Move | DealRow) -> str:
    if isinstance(action, DealRow):
        return "deal"
    return f"move {action.count} from column {action.source} to column {action.target}"
