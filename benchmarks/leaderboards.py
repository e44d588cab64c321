"""Times every table, the own-rank lookup and a profile, at two sizes of database.

With --against, the other site is not smaller, but runs that commit on the same games. Requests
alternate between the two sites, so that a busy machine slows both alike. Every page is tried a
few times; the slowest, and those that differ most between the sites, are then sampled at length.
The keenest player's own statistics, which read all their games, have a figure of their own.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from heapq import nlargest
from itertools import chain, product
from math import inf
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.load.checkouts import AGAINST, add_against_option, call_in, trees, with_ratios
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import running_stack
from benchmarks.pages import time_ms
from tools.build import build
from tools.catalogues import ROOT
from tools.harness.site import Site

TARGET_MS, TARGET_GROWTH = 100, 2
_SMALLER = "smaller_"
_Visit = tuple[str, str | None]  # a path, and the session of its visitor
_SURVEY_ROUNDS = 3
_SHORTLIST = 4  # the slowest on each site, and those that are slower by most on the main one


def main(arguments: list[str]) -> int:
    parser = new_parser("leaderboards", __doc__)
    add_against_option(parser)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--results", type=up_to(10_000_000), default=1_000_000)
    parser.add_argument("--samples", type=up_to(1000), default=60, help="of each slow page")
    options = parser.parse_args(arguments)
    if options.results < 20_000 or options.samples < 2:
        parser.error("it needs at least 20000 results and 2 samples")

    build()
    with ExitStack() as held:
        measured = held.enter_context(trees(options.against))
        sites = {}
        for prefix in (AGAINST if options.against else _SMALLER, ""):
            tree = measured.get(prefix, ROOT)
            [site] = held.enter_context(running_stack(options.postgres, tree=tree)).sites
            results = options.results // 10 if prefix == _SMALLER else options.results
            sites[prefix] = _FilledSite(site, tree, results)
        _say("filling the databases")
        with ThreadPoolExecutor() as together:
            list(together.map(_FilledSite.fill, sites.values()))
        figures = _measure(sites, options.samples)

    if not options.against:
        figures["growth"] = figures["p95_ms"] / figures["smaller_p95_ms"]
    report(options, with_ratios(figures))
    return 0 if figures["p95_ms"] <= TARGET_MS and figures.get("growth", 1) <= TARGET_GROWTH else 1


class _FilledSite:
    def __init__(self, site: Site, tree: Path, results: int) -> None:
        self._site, self._tree, self.results = site, tree, results

    def fill(self) -> None:
        """By the tree's own code, since another commit has another schema."""
        call = partial(call_in, self._tree, self._site.env)
        call("benchmarks.leaderboards_population:populate", self.results)
        call("benchmarks.pages:vacuum")
        began = time.perf_counter()
        call("game.leaderboards.upkeep:rebuild")
        self.rebuild_s = time.perf_counter() - began
        self.visits: dict[str, _Visit] = call("benchmarks.leaderboards_pages:visits")
        self.statistics = "/stats/", self.visits["the keenest player's profile"][1]
        call("benchmarks.pages:vacuum")

    def visit(self, page: str) -> _Visit:
        # A table that has a single page on this site has no other last page.
        return self.visits.get(page) or self.visits[page.replace("(last", "(first")]

    def time_ms(self, visit: _Visit) -> float:
        return time_ms(self._site, *visit)

    def cost_ms(self, visit: _Visit, samples: int) -> tuple[float, float]:
        """The 95th percentile of the wait, and the mean CPU time of the web process."""
        before = self._site.cpu_seconds()
        waits = [self.time_ms(visit) for _ in range(samples)]
        cpu_ms = 1000 * (self._site.cpu_seconds() - before) / samples
        return quantiles(waits, n=20, method="inclusive")[-1], cpu_ms


def _measure(sites: dict[str, _FilledSite], samples: int) -> dict[str, Any]:
    pages = list(sites[""].visits)
    _say(f"trying {len(pages)} pages")
    costs: dict[str, dict[str, tuple[float, float]]] = {prefix: {} for prefix in sites}
    for page in _shortlist(list(sites.values()), pages):
        for prefix, site in sites.items():
            costs[prefix][page] = site.cost_ms(site.visit(page), samples)
        other, ours = (each[page][1] for each in costs.values())
        _say(f"{other:6.1f} ms of CPU, then {ours:6.1f} ms: {page}")
    figures: dict[str, Any] = {"pages": len(pages)}
    for prefix, site in sites.items():
        cpu_ms, slowest = max((cpu_ms, page) for page, (_, cpu_ms) in costs[prefix].items())
        figures |= {
            f"{prefix}results": site.results,
            f"{prefix}rebuild_s": site.rebuild_s,
            f"{prefix}p95_ms": max(p95_ms for p95_ms, _ in costs[prefix].values()),
            f"{prefix}slowest": slowest,
            f"{prefix}slowest_cpu_ms": cpu_ms,
            f"{prefix}statistics_cpu_ms": site.cost_ms(site.statistics, samples)[1],
        }
    return figures


def _shortlist(sites: list[_FilledSite], pages: list[str]) -> list[str]:
    other, ours = best = [dict.fromkeys(pages, inf) for _ in sites]
    for _, page in product(range(_SURVEY_ROUNDS), pages):
        for site, times in zip(sites, best, strict=True):
            times[page] = min(times[page], site.time_ms(site.visit(page)))
    ratios = {page: ours[page] / other[page] for page in pages}
    worst = (nlargest(_SHORTLIST, pages, key=each.__getitem__) for each in (other, ours, ratios))
    return sorted(set(chain(*worst)))


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
