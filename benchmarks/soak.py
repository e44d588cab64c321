"""Memory and CPU time under ordinary play: small races that start, are watched, and end."""

import asyncio
import random
from collections import Counter
from statistics import linear_regression
from time import monotonic

from benchmarks.load.cast import Contest, new_guests
from benchmarks.load.clients import close_all, open_all
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.protocol.play import Stop

_RACERS, _SPECTATORS = 4, 1
_INTERVAL = 2
_SAMPLES = 20


def main(argv: list[str]) -> int:
    parser = new_parser("soak", __doc__)
    add_stack_options(parser)
    parser.add_argument("--seconds", type=up_to(3600), default=600)
    parser.add_argument("--rooms", type=up_to(200), default=25, help="at a time, of four racers")
    parser.add_argument("--moves", type=up_to(1000), default=25, help="by each racer in a race")
    parser.add_argument("--processes", type=up_to(8), default=1, help="each socket picks one")
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server, options.processes) as stack:
        measuring = _measure(stack, options.seconds, options.rooms, options.moves)
        figures = asyncio.run(asyncio.wait_for(measuring, options.seconds + 120))
    report(options, figures)
    return 1 if figures["mismatched"] or figures["tracebacks"] else 0


async def _measure(stack: Stack, seconds: int, rooms: int, moves: int) -> dict[str, object]:
    ports = [site.port for site in stack.sites]
    tally = Counter(races=0, moves=0, mismatched=0)
    resident = []
    async with asyncio.TaskGroup() as tasks:
        racing = [tasks.create_task(_keep_racing(ports, moves, tally)) for _ in range(rooms)]
        for sample in range(_SAMPLES):
            if sample == _SAMPLES // 2:
                before, began = stack.cpu_seconds(), monotonic()
            await asyncio.sleep(seconds / _SAMPLES)
            resident.append(sum(site.resident_kib() for site in stack.sites))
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
        "resident_mib": [round(kib / 1024, 1) for kib in resident],
        "growth_kib_per_minute": linear_regression(minutes, settled).slope,
        **{f"{server}_core_percent": 100 * cpu / elapsed for server, cpu in spent.items()},
    }


async def _keep_racing(ports: list[int], moves: int, tally: Counter[str]) -> None:
    await asyncio.sleep(random.uniform(0, 10))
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
