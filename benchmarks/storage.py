"""Bytes on disk for each finished game: every table and index that grows, after a VACUUM.

The games are the hard bot's, at one, two and four suits, with a person's pace and act ids.
"""

from itertools import product
from pathlib import Path
from typing import Any

import msgspec
from django.db import connection

from benchmarks.load.checkouts import AGAINST, add_against_option, call_in, trees
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import running_stack
from game.engine import deals, seeds
from game.engine.cards import SUIT_COUNTS
from game.mind import bots
from game.mind.levels import LEVELS
from game.mind.solver.search import shorten, solve, warm_up
from spider_site.backups.making import database_bytes

_DEALS_EACH, _SOLVING_SECONDS = 5, 5
_STOP = ["stop"]


def main(argv: list[str]) -> int:
    parser = new_parser("storage", __doc__)
    add_against_option(parser)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL, not SQLite")
    parser.add_argument("--games", type=up_to(5000), default=600, help="of each kind")
    options = parser.parse_args(argv)
    played = _bot_games()
    wins = [game for game in played if game["actions"][-1] != _STOP]
    kinds = {
        "won": wins,  # on a winnable deal, which is the default, and keeps its solution
        "won_unsolved": [win | {"solution": None} for win in wins],
        "lost": [game for game in played if game not in wins],
    }
    figures = {"moves_of_a_win": sum(len(win["actions"]) for win in wins) / len(wins)}
    with trees(options.against) as found:
        for prefix, tree in found.items():
            with running_stack(options.postgres, tree=tree) as stack:
                env = stack.sites[0].env | {"PYTHONPATH": str(Path(__file__).parent)}
                call_in(tree, env, "played_games:solo_games", wins, 5)  # each table's first page
                for kind, records in kinds.items():
                    before = _bytes_in_use()
                    call_in(tree, env, "played_games:solo_games", records, options.games)
                    figures[f"{prefix}{kind}_bytes"] = (_bytes_in_use() - before) // options.games
    for kind in kinds if options.against else ():
        ratio = figures[f"{AGAINST}{kind}_bytes"] / figures[f"{kind}_bytes"]
        figures[f"{kind}_times_smaller"] = ratio
    report(options, figures)
    return 0


def _bot_games() -> list[dict[str, Any]]:
    warm_up()
    games = []
    for suits, number in product(SUIT_COUNTS, range(_DEALS_EACH)):
        seed = seeds.fingerprint(f"storage {number}")[:32]  # as long as one that the server picks
        board = deals.deal(seed, suits)
        if win := solve(board, _SOLVING_SECONDS):
            plans, end = bots.play(board, LEVELS["hard"])
            actions = [action for plan in plans for action in plan.actions()]
            game = {"seed": seed, "suits": suits, "solution": shorten(board, win, _SOLVING_SECONDS)}
            games.append(game | {"actions": actions if end.won else [*actions, _STOP]})
    return list(msgspec.to_builtins(games))


def _bytes_in_use() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            return database_bytes()
        cursor.execute("VACUUM FULL")
        # Not the whole database's size, since that of its catalogue varies.
        cursor.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
        return int(cursor.fetchone()[0])
