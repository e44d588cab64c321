"""Times a club of 200 with a year of daily deals beside a new club, and opening a busy deal.

Requests alternate between the two clubs, so that a busy machine slows both alike.
"""

import asyncio
import time
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from statistics import median

from django.db import transaction

from benchmarks.load.checkouts import add_against_option, call_in, trees, with_ratios
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import running_stack
from benchmarks.load.visitors import Screen

# isort: split
from benchmarks.clubs_population import club_with
from benchmarks.pages import time_ms, vacuum
from game.clubs import seasons
from game.clubs.models import MAX_MEMBERS
from game.races.showcase import BOT_GAME
from tools.build import build
from tools.harness.sessions import open_session
from tools.harness.site import Site

MOST_GROWTH = 2
_OPENINGS = 10
_SETTLING_SECONDS = 0.5  # for work that the server puts off, and for it to close the room


def main(argv: list[str]) -> int:
    parser = new_parser("clubs", __doc__)
    add_against_option(parser)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--days", type=up_to(3650), default=365, help="of deals that all have run")
    parser.add_argument("--samples", type=up_to(1000), default=60, help="of each page")
    options = parser.parse_args(argv)
    build()
    with running_stack(options.postgres) as stack:
        figures = _old_and_new(stack.sites[0], options.days, options.samples)
    with trees(options.against) as found:
        for prefix, tree in found.items():
            with running_stack(options.postgres, tree=tree) as stack:
                costs = _opening_deal(stack.sites[0], tree)
            figures |= {prefix + name: cpu_ms for name, cpu_ms in costs.items()}
    report(options, with_ratios(figures))
    return 0 if figures["growth"] <= MOST_GROWTH else 1


def _old_and_new(site: Site, days: int, samples: int) -> dict[str, float]:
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
    figures = {name: median(taken) for name, taken in times.items()}
    figures["growth"] = figures["page_old_ms"] / figures["page_new_ms"]

    old, began = clubs["old"], time.perf_counter()
    with transaction.atomic():
        seasons.store_table(old, (old.current_month - timedelta(days=1)).replace(day=1))
    return figures | {"count_month_ms": 1000 * (time.perf_counter() - began)}


def _opening_deal(site: Site, tree: Path) -> dict[str, float]:
    """The server's CPU time when the last of 200 runners opens the deal, and nobody else has it."""
    env = site.env | {"PYTHONPATH": str(Path(__file__).parent)}
    path, session = call_in(tree, env, "played_games:club_deal", BOT_GAME.read_text(), MAX_MEMBERS)

    async def connect() -> None:
        screen = Screen([site.port], f"/ws{path}", session)
        await screen.open()
        await screen.until("tick", lambda tick: len(tick["order"]) == MAX_MEMBERS)
        await screen.until("room", lambda room: any(seat["present"] for seat in room["seats"]))
        await screen.close()

    steps: dict[str, Callable[[], object]] = {
        "deal_page_ms": lambda: time_ms(site, path, session),
        "deal_socket_ms": lambda: asyncio.run(asyncio.wait_for(connect(), 60)),
    }
    costs = {}
    for name, step in steps.items():
        readings = []
        for _ in range(1 + _OPENINGS):  # the first pays for imports and templates
            step()
            time.sleep(_SETTLING_SECONDS)
            readings.append(site.cpu_seconds())
        costs[name] = 1000 * (readings[-1] - readings[0]) / _OPENINGS
    return costs | {"deal_ms": sum(costs.values())}
