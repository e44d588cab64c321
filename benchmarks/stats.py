"""Times the statistics of players with few and many games, among 100,000 results."""

import argparse
import json
from contextlib import ExitStack
from statistics import median, quantiles

from benchmarks.pages import time_ms, vacuum
from benchmarks.scratch import scratch_site
from tools.build import build
from tools.harness.postgres import Postgres

_RESULTS = 100_000
_HISTORIES = (100, 1_000, 10_000)


def _sessions() -> dict[int, str]:
    """By how many games their player has."""
    # Models can only be imported once Django is set up.
    from benchmarks.leaderboards_population import populate
    from game.accounts.models import User
    from game.play.models import Game
    from tools.harness.sessions import open_session

    populate(_RESULTS)
    solo = list(Game.objects.filter(mode=Game.Mode.SOLO).values_list("pk", flat=True))
    sessions = {}
    for turn, games in enumerate(_HISTORIES):
        player = User.objects.create_user(f"keen{games}")
        Game.objects.filter(pk__in=solo[turn::5][:games]).update(player=player)
        sessions[player.games.count()] = open_session(player)
    vacuum()
    return sessions


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench stats", description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--postgres", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args(arguments)

    build()
    report = {}
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(fsync="off")) if options.postgres else None
        env = {"DATABASE_URL": postgres.new_database()} if postgres else {}
        site = stack.enter_context(scratch_site(env))
        for games, session in _sessions().items():
            time_ms(site, "/stats/", session)
            before = site.cpu_seconds()
            times = [time_ms(site, "/stats/", session) for _ in range(40)]
            report[f"{games} games"] = {
                "median_ms": round(median(times)),
                "p95_ms": round(quantiles(times, n=20, method="inclusive")[-1]),
                "cpu_ms": round(1000 * (site.cpu_seconds() - before) / len(times)),
            }
    lines = (f"{name}: {value}" for name, value in report.items())
    print(json.dumps(report) if options.json else "\n".join(lines))
    return 0
