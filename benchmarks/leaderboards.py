"""Times every table, the own-rank lookup and a profile, at two sizes of database.

Each size has its own Daphne and database, filled with games and derived by the rebuild command.
Requests alternate between the two, so that a busy machine slows both alike. Every page is tried a
few times; the slowest, and those that grew most, are then sampled at length.
"""

import argparse
import io
import json
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.pages import time_ms, vacuum
from benchmarks.scratch import scratch_site
from tools.build import build
from tools.harness.orm import orm_at
from tools.harness.postgres import Postgres
from tools.harness.site import Site

TARGET_MS, TARGET_GROWTH = 100, 2
_SURVEY_ROUNDS = 3
_SHORTLIST = 4  # the slowest at each size, and those that grew most


class _Size:
    """A site filled with so many results."""

    def __init__(self, site: Site, results: int) -> None:
        # Models can only be imported once Django is set up.
        from django.core.management import call_command

        from benchmarks.leaderboards_pages import visits
        from benchmarks.leaderboards_population import populate
        from game.leaderboards.models import Standing
        from game.play.models import Result

        self.site = site
        with orm_at(site.env):
            _say(f"filling {results:,} results")
            populate(results)
            vacuum()
            _say("deriving the tables")
            began = time.perf_counter()
            call_command("rebuild_leaderboards", stdout=io.StringIO())
            self.rebuild_s = round(time.perf_counter() - began, 1)
            self.results, self.rows = Result.objects.count(), Standing.objects.count()
            self.visits = visits()
            vacuum()

    def time_ms(self, name: str) -> float:
        return time_ms(self.site, *self.visits[name])

    def cpu_ms(self, name: str, samples: int) -> float:
        """Daphne's mean, which a busy machine inflates far less than it does the waiting time."""
        before = self.site.cpu_seconds()
        for _ in range(samples):
            self.time_ms(name)
        return 1000 * (self.site.cpu_seconds() - before) / samples


def _sample(sizes: list[_Size], names: list[str], rounds: int) -> list[dict[str, list[float]]]:
    times: list[dict[str, list[float]]] = [{name: [] for name in names} for _ in sizes]
    for _ in range(rounds):
        for name in names:
            for size, taken in zip(sizes, times, strict=True):
                # A table that has a single page at this size has no other last page.
                present = name if name in size.visits else name.replace("(last", "(first")
                taken[name].append(size.time_ms(present))
    return times


def _measure(sizes: list[_Size], samples: int) -> dict[str, Any]:
    names = list(sizes[1].visits)
    _say(f"trying {len(names)} pages")
    survey = _sample(sizes, names, _SURVEY_ROUNDS)
    small, large = ({name: min(each[name]) for name in names} for each in survey)
    growths = {name: large[name] / small[name] for name in names}
    shortlist = {
        name
        for figures in (small, large, growths)
        for name in sorted(names, key=figures.__getitem__)[-_SHORTLIST:]
    }
    _say(f"sampling {len(shortlist)} of them")
    small, large = (
        {name: quantiles(times, n=20, method="inclusive")[-1] for name, times in each.items()}
        for each in _sample(sizes, sorted(shortlist), samples)
    )
    for name in sorted(shortlist, key=large.__getitem__):
        _say(f"p95 {small[name]:6.1f} ms, then {large[name]:6.1f} ms: {name}")
    slowest = max(large, key=large.__getitem__)
    return {
        "results": sizes[1].results,
        "p95_ms": round(max(large.values()), 1),
        "growth": round(max(large.values()) / max(small.values()), 2),
        "slowest": slowest,
        "slowest_cpu_ms": round(sizes[1].cpu_ms(slowest, samples), 1),
        "smaller_results": sizes[0].results,
        "smaller_p95_ms": round(max(small.values()), 1),
        "worst_page_growth": round(max(large[name] / small[name] for name in shortlist), 2),
        "pages": len(names),
        "table_rows": sizes[1].rows,
        "rebuild_s": sizes[1].rebuild_s,
    }


def _say(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench leaderboards", description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with one line of JSON")
    parser.add_argument("--postgres", action="store_true", help="use a throw-away PostgreSQL")
    parser.add_argument("--results", type=int, default=1_000_000, help="at the larger size")
    parser.add_argument("--samples", type=int, default=60, help="of each of the slowest pages")
    options = parser.parse_args(arguments)
    if options.results < 20_000 or options.samples < 2:
        parser.error("it needs at least 20000 results and 2 samples")

    build()
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(fsync="off")) if options.postgres else None
        envs = [{"DATABASE_URL": postgres.new_database()} if postgres else {} for _ in range(2)]
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="spider-bench-")))
        large = stack.enter_context(Site(folder, envs[1]))
        small = stack.enter_context(scratch_site(envs[0]))
        sizes = [_Size(small, options.results // 10), _Size(large, options.results)]
        report = _measure(sizes, options.samples)

    report["database"] = "postgresql" if options.postgres else "sqlite"
    lines = (f"{name}: {value}" for name, value in report.items())
    print(json.dumps(report) if options.json else "\n".join(lines))
    return 0 if report["p95_ms"] <= TARGET_MS and report["growth"] <= TARGET_GROWTH else 1
