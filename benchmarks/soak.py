"""Memory and CPU time under ordinary play: small races that start, are watched, and end."""

import argparse
import asyncio
from collections import Counter
from statistics import linear_regression
from time import monotonic
from typing import Any

from benchmarks.load.cast import Contest, new_guests
from benchmarks.load.clients import close_all, open_all
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.protocol.play import Stop
from tools.harness.postgres import Postgres

_RACERS, _SPECTATORS = 4, 1
_INTERVAL = 2
_SAMPLES = 20


def main(argv: list[str]) -> int:
    parser = new_parser("soak", __doc__)
    add_stack_options(parser)
    parser.add_argument("--seconds", type=up_to(3600), default=600)
    parser.add_argument("--rooms", type=up_to(200), default=25, help="at a time, of four racers")
    parser.add_argument("--moves", type=up_to(1000), default=25, help="by each racer in a race")
    parser.add_argument("--processes", type=up_to(8), default=1, help="several are behind Caddy")
    parser.add_argument("--spread", action="store_true", help="no Caddy: sockets go at random")
    parser.add_argument("--against-one", action="store_true", help="run one process first")
    parser.add_argument("--pgbouncer", action="store_true", help="in front of PostgreSQL")
    options = parser.parse_args(argv)
    if not options.postgres and (options.processes > 1 or options.pgbouncer):
        parser.error("--processes and --pgbouncer need --postgres")
    one = _run(options, 1) if options.against_one else {}
    figures = _run(options, options.processes)
    failed = any(run.get(key) for run in (one, figures) for key in ("mismatched", "tracebacks"))
    if one:
        figures |= {f"one_{key}": value for key, value in one.items()}
        figures["web_cpu_ratio"] = figures["web_core_percent"] / one["web_core_percent"]
    report(options, figures)
    return 1 if failed else 0


def _run(options: argparse.Namespace, processes: int) -> dict[str, Any]:
    proxy = options.processes > 1 and not options.spread
    with running_stack(
        options.postgres, options.server, processes, proxy=proxy, pgbouncer=options.pgbouncer
    ) as stack:
        measuring = _measure(stack, options.seconds, options.rooms, options.moves)
        return asyncio.run(asyncio.wait_for(measuring, options.seconds + 120))


async def _measure(stack: Stack, seconds: int, rooms: int, moves: int) -> dict[str, Any]:
    postgres = stack.others.get("postgres")
    tally = Counter(races=0, moves=0, mismatched=0)
    resident, connections = [], [0]
    async with asyncio.TaskGroup() as tasks:
        # Rooms begin evenly over a race's length, so that every run has the same, steady load.
        delays = [room / rooms * moves * _INTERVAL for room in range(rooms)]
        racing = [tasks.create_task(_keep_racing(stack.ports, at, moves, tally)) for at in delays]
        for sample in range(_SAMPLES):
            if sample == _SAMPLES // 2:
                before, began = stack.cpu_seconds(), monotonic()
            await asyncio.sleep(seconds / _SAMPLES)
            resident.append(sum(site.resident_kib() for site in stack.sites))
            if isinstance(postgres, Postgres):
                connections.append(await asyncio.to_thread(postgres.connections))
        spent, elapsed = stack.cpu_since(before), monotonic() - began
        for task in racing:
            task.cancel()
    # Growth and CPU time are those of the second half, when caches have filled.
    settled = resident[_SAMPLES // 2 :]
    minutes = [sample * seconds / _SAMPLES / 60 for sample in range(len(settled))]
    return {
        "racers": rooms * _RACERS,
        **tally,
        "tracebacks": stack.tracebacks(),
        "postgres_connections": max(connections),
        "resident_mib": [round(kib / 1024, 1) for kib in resident],
        "growth_kib_per_minute": linear_regression(minutes, settled).slope,
        **{f"{server}_core_percent": 100 * cpu / elapsed for server, cpu in spent.items()},
    }


async def _keep_racing(ports: list[int], delay: float, moves: int, tally: Counter[str]) -> None:
    await asyncio.sleep(delay)
    while True:
        contest = Contest(ports, new_guests(_RACERS), new_guests(_SPECTATORS))
        players = list(contest.players.values())
        async with contest.watched():
            await open_all(players)
            await asyncio.gather(
                *(
                    player.play([*line_of_play(style, moves), Stop()], _INTERVAL)
                    for style, player in enumerate(players)
                )
            )
            mismatched = await contest.mismatched()
            await close_all(players)
        tally.update(races=1, moves=moves * _RACERS, mismatched=mismatched)
