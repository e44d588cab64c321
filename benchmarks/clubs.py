"""Times a club of 200 with a year of daily deals, beside a new club on the same site.

Requests alternate between the two, so that a busy machine slows both alike.
"""

import argparse
import json
import time
from contextlib import ExitStack
from datetime import timedelta
from statistics import median
from typing import Any

from benchmarks.pages import time_ms, vacuum
from benchmarks.scratch import scratch_site
from tools.build import build
from tools.harness.postgres import Postgres
from tools.harness.site import Site

MOST_GROWTH = 2


def _measure(site: Site, days: int, samples: int) -> dict[str, Any]:
    # Models can only be imported once Django is set up.
    from django.db import transaction

    from benchmarks.clubs_population import club_with
    from game.clubs import seasons
    from game.clubs.models import MAX_MEMBERS
    from tools.harness.sessions import open_session

    clubs = {"new": club_with(2, 0), "old": club_with(MAX_MEMBERS, days)}
    vacuum()
    visits: dict[str, tuple[str, str]] = {}
    for age, club in clubs.items():
        owner, rival = club.members.all()[:2]
        session = open_session(owner.player)
        pages = {
            "page": club.path,
            "list": "/clubs/",
            "season": f"{club.path}season/",
            "head_to_head": f"{club.path}members/{rival.pk}/",
            "api": f"/api/v1/clubs/{club.code}/",
        }
        visits |= {f"{page}_{age}_ms": (path, session) for page, path in pages.items()}
    times: dict[str, list[float]] = {name: [] for name in sorted(visits)}
    for _ in range(samples):
        for name, taken in times.items():
            taken.append(time_ms(site, *visits[name]))
    report = {name: round(median(taken), 1) for name, taken in times.items()}
    report["growth"] = round(report["page_old_ms"] / report["page_new_ms"], 2)

    old, began = clubs["old"], time.perf_counter()
    with transaction.atomic():
        seasons.count(old, (old.present_month - timedelta(days=1)).replace(day=1))
    return report | {"count_month_ms": round(1000 * (time.perf_counter() - began), 1)}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench clubs", description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--postgres", action="store_true", help="use a throw-away PostgreSQL")
    parser.add_argument("--days", type=int, default=365, help="of deals that all 200 have run")
    parser.add_argument("--samples", type=int, default=60, help="of each page")
    options = parser.parse_args(arguments)
    if options.days < 1 or options.samples < 1:
        parser.error("it needs at least 1 day and 1 sample")

    build()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(fsync="off")) if options.postgres else None
        env = {"DATABASE_URL": postgres.new_database()} if postgres else {}
        report = _measure(stack.enter_context(scratch_site(env)), options.days, options.samples)

    report["database"] = "postgresql" if options.postgres else "sqlite"
    lines = (f"{name}: {value}" for name, value in report.items())
    print(json.dumps(report) if options.json else "\n".join(lines))
    return 0 if report["growth"] <= MOST_GROWTH else 1
