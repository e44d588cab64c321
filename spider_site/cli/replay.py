"""Check a game record and draw its outcome."""

import argparse

import msgspec

from game.engine.diagram import draw
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.engine.rules import legal_moves, why_not_deal
from spider_site.cli.record_files import load_record, print_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game record; - is standard input")
    parser.add_argument("--trace", action="store_true", help="print each position as a JSON line")


def run(options: argparse.Namespace) -> int:
    for game in load_record(options.file).replay():
        if options.trace:
            print_json(_trace_line(game))
    if not options.trace:
        outcome = "Won" if game.board.won else "Not won"
        print(f"{draw(game.board)}\n{outcome}. Actions: {game.moves}. Score: {game.score}.")
    return 0


def _trace_line(game: Playthrough) -> dict[str, object]:
    board = game.board
    return {
        **msgspec.structs.asdict(Position.of(board)),
        "runs": len(board.runs),
        "won": board.won,
        "score": game.score,
        "can_deal": why_not_deal(board) is None,
        "legal": [msgspec.structs.astuple(move) for move in legal_moves(board)],
    }
