"""Times each route, socket command and CLI command, at the usual size and at ten times it.

The lists come from the URL configuration, the protocol's types and the command line itself, so
the run fails if something new has no recipe. The data comes from a new seed each time.
"""

import secrets
from contextlib import ExitStack

import benchmarks.load  # noqa: F401 (it sets Django up)
from benchmarks.everything import commands, pages, sockets
from benchmarks.everything.sites import FilledSite, Timing, filled_site
from benchmarks.load.report import new_parser, report, up_to
from tools.build import build

# Pages come first: they undo what they write, and the others do not.
_KINDS = {"pages": pages.timings, "sockets": sockets.timings, "commands": commands.timings}


def main(arguments: list[str]) -> int:
    parser = new_parser("everything", __doc__)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="of the data")
    parser.add_argument("--only", choices=_KINDS, action="append", help="may be repeated")
    parser.add_argument("--rounds", type=up_to(20), default=3, help="of which the best counts")
    options = parser.parse_args(arguments)

    build()
    timings: list[Timing] = []
    with ExitStack() as held:
        sites: list[FilledSite] = [
            held.enter_context(filled_site(scale, options.seed, options.postgres))
            for scale in (1, 10)
        ]
        for kind, time_each in _KINDS.items():
            if kind in (options.only or _KINDS):
                timings += time_each(sites, options.rounds)

    timed = sorted((one for one in timings if one.ms), key=lambda one: -one.ms[1])
    missing = [one.name for one in timings if not one.ms]
    figures: dict[str, object] = {"seed": options.seed, "timed": len(timed), "no_recipe": missing}
    if options.json:
        figures["timings"] = [one._asdict() for one in timed]
    else:
        print("usual ms   ×10 ms  growth  queries")
        for name, (usual, large), queries in timed:
            counts = " → ".join(map(str, queries))
            print(f"{usual:8.1f} {large:8.1f} {large / usual:7.1f}  {counts:<11} {name}")
    report(options, figures)
    return 1 if missing else 0
