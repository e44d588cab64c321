"""Show the deal that a seed gives."""

import argparse

from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.engine.diagram import draw
from game.engine.positions import Position
from game.engine.records import Record
from spider_site.cli.record_files import print_json, read_seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", required=True, help="any text, or pysol:N")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=1, help="default: 1")
    parser.add_argument("--json", action="store_true", help="print a game record")


def run(options: argparse.Namespace) -> int:
    seed = read_seed(options.seed)
    board = deal(seed, options.suits)
    if options.json:
        print_json(Record(suits=options.suits, seed=seed, position=Position.of(board)))
    else:
        print(draw(board))
    return 0
