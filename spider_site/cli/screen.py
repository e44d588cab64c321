"""Check one player's games for an inhuman pace, for knowing the cards, and for our own bots."""

import argparse
import sys
from collections.abc import Iterator

import msgspec

from game.engine.deals import deal
from game.engine.records import Record
from game.screening.evidence import Evidence, Shuffle, gather
from game.screening.foreknowledge import THRESHOLD
from game.screening.verdicts import Reason, Verdict, judge
from spider_site.cli.compile_notice import notice_if_compiling
from spider_site.cli.record_files import load_game, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="game records, lost ones too, in the order of play; - is standard input",
    )
    parser.add_argument("--json", action="store_true", help="print the verdict and the evidence")


def run(options: argparse.Namespace) -> int:
    games = list(map(_evidence_in, options.files))
    verdicts = judge(games)
    reasons = [reason for reason in Reason if any(reason in one.reasons for one in verdicts)]
    rows = list(zip(options.files, games, verdicts, strict=True))
    if options.json:
        details = [
            {"file": name, "held": bool(verdict.reasons)}
            | msgspec.structs.asdict(verdict)
            | msgspec.structs.asdict(game)
            for name, game, verdict in rows
        ]
        print_json(
            {"held": bool(reasons), "reasons": reasons, "threshold": THRESHOLD, "games": details}
        )
        return 0
    for name, game, verdict in rows:
        print(f"{name}: {_outcome(list(verdict.reasons))}")
        for finding in _findings(game, verdict):
            print(f"  {finding}")
    print(f"In all: {_outcome(reasons)}")
    return 0


def _evidence_in(name: str) -> Evidence:
    record, told = load_game(name)
    if "times_ms" in told.left_out:
        print(f"spider: {name}: times_ms makes no sense, so pace is not checked", file=sys.stderr)
    opening = record.opening()
    evidence = gather(
        opening, record.actions, told.times_ms, shuffle=_shuffle_of(record), assisted=told.assisted
    )
    if not evidence.clean:
        return evidence

    from game.screening.programs import find_program  # numba is slow to import

    with notice_if_compiling():
        return msgspec.structs.replace(evidence, program=find_program(opening, record.actions))


def _shuffle_of(record: Record) -> Shuffle:
    """A record does not say whether its deal was picked for its grade, so assume that it was."""
    shuffled = isinstance(record.seed, str) and record.opening() == deal(record.seed, record.suits)
    return Shuffle.PICKED if shuffled else Shuffle.KNOWN


def _outcome(reasons: list[Reason]) -> str:
    return f"held for {' and '.join(reasons)}." if reasons else "not held."


def _findings(game: Evidence, verdict: Verdict) -> Iterator[str]:
    if sprint := game.sprint:
        yield (
            f"From action {sprint.first_action}, {sprint.moves} moves showed {sprint.new_cards} "
            f"new cards in {sprint.time_ms / 1000:.1f} s. "
            f"A person needs at least {sprint.human_ms / 1000:.1f} s."
        )
    if match := game.program:
        whose = "the hints'" if match.name == "hints" else f"the {match.name} bot's"
        yield f"The first {match.moves} moves are {whose}, choice for choice."
    if game.odds is None:
        yield "It does not start from a seed's deal, so the luck of its cards cannot be judged."
    elif stretch := verdict.stretch:
        yield (
            f"The cards suited the play with odds of 10^{verdict.power:.1f}. "
            f"Games {stretch.first + 1} to {stretch.last + 1} together reach "
            f"10^{stretch.power:.1f}, and 10^{THRESHOLD} holds them."
        )
        cards = (f"{lucky.card} at action {lucky.action}" for lucky in game.odds.luckiest)
        yield f"The cards that suited best: {', '.join(cards)}."
