"""What `solve` and `bot` share: both take a record or a deal, and print how it goes on."""

import argparse
from collections.abc import Sequence

import msgspec

from game.engine.actions import Action
from game.engine.cards import SUIT_COUNTS
from game.engine.errors import Malformed
from game.engine.records import MAX_ACTIONS, Record
from spider_site.cli.record_files import in_words, load_record, print_json, read_seed


def add_start_arguments(parser: argparse.ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("file", nargs="?", metavar="FILE", help="a game record; - is standard input")
    start.add_argument("--seed", help="any text, or pysol:N")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="with --seed; default: 1")


def starting_record(options: argparse.Namespace) -> Record:
    if options.seed is not None:
        return Record(suits=options.suits or 1, seed=read_seed(options.seed))
    if options.suits:
        raise Malformed("--suits goes with --seed: a record gives its own")
    return load_record(options.file)


def print_actions(record: Record, added: Sequence[Action], outcome: str, *, as_json: bool) -> None:
    actions = [*record.actions, *added]
    if not as_json:
        for number, action in enumerate(added, start=len(record.actions) + 1):
            print(f"{number:>4}. {in_words(action)}")
        print(f"{outcome}. Actions: {len(actions)}.")
    elif len(actions) > MAX_ACTIONS:
        raise Malformed(f"carried on, the record would pass {MAX_ACTIONS:,} actions")
    else:
        print_json(msgspec.structs.replace(record, actions=actions))
