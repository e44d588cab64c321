"""Carry a game on to a win, with every card known."""

import argparse
import math
import sys
import time

from spider_site.cli import continuation
from spider_site.cli.compile_notice import notice_if_compiling
from spider_site.cli.record_files import last_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    continuation.add_start_arguments(parser)
    parser.add_argument(
        "--seconds", type=_seconds, default=10.0, metavar="T", help="search time; default: 10"
    )
    parser.add_argument("--shorten", action="store_true", help="then look for a shorter win")
    parser.add_argument("--json", action="store_true", help="print the record, carried on to a win")


def run(options: argparse.Namespace) -> int:
    record = continuation.starting_record(options)
    board = last_board(record)

    from game.mind.solver import search  # numba is slow to import

    with notice_if_compiling():
        search.warm_up()
    deadline = time.monotonic() + options.seconds
    win = search.solve(board, options.seconds)
    if win is None:
        print("spider: no win found, which does not prove that there is none", file=sys.stderr)
        return 1
    if options.shorten:
        win = search.shorten(board, win, deadline - time.monotonic())
    continuation.print_actions(record, win, "Won", as_json=options.json)
    return 0


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return seconds
