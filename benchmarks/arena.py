"""A whole arena on one web process, with clients that play as its page does."""

import asyncio
import gc
import sys
import time
from collections import Counter
from itertools import pairwise

from benchmarks.arena_audit import ArenaAudit, standings_from_api
from benchmarks.load.cast import new_guests
from benchmarks.load.duelists import Duelist, new_arena
from benchmarks.load.report import new_parser, percentile, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.arenas.models import MAX_PLAYERS, MIN_MINUTES
from game.batches import batches

_SECONDS_A_MOVE = 2
_ARRIVALS_A_SECOND = 100
_FAULTS = ("mismatched", "paired_twice", "lost", "tracebacks")


def main(argv: list[str]) -> int:
    parser = new_parser("arena", __doc__)
    parser.add_argument("--players", type=up_to(MAX_PLAYERS), default=MAX_PLAYERS)
    parser.add_argument(
        "--minutes", type=int, choices=range(MIN_MINUTES, 31), default=4, metavar="N"
    )
    add_stack_options(parser)
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server) as stack:
        measuring = _measure(stack, options.players, options.minutes)
        figures = asyncio.run(asyncio.wait_for(measuring, 60 * options.minutes + 300))
    report(options, figures)
    return 1 if any(figures[fault] for fault in _FAULTS) else 0


async def _measure(stack: Stack, players: int, minutes: int) -> dict[str, float]:
    guests = new_guests(players)
    arena = new_arena(guests, minutes=minutes, starts_in=2 + players / _ARRIVALS_A_SECOND)
    duelists = [Duelist(stack.ports, arena.code, guest, _SECONDS_A_MOVE) for guest in guests]
    gc.disable()  # a pause in this process would pass for the server's delay
    async with asyncio.TaskGroup() as tasks:
        attending = []
        for arriving in batches(duelists, _ARRIVALS_A_SECOND // 10):
            attending += [tasks.create_task(one.attend()) for one in arriving]
            await asyncio.sleep(0.1)
        await asyncio.gather(*(one.arrived.wait() for one in duelists))
        cpu_before = stack.cpu_seconds()
        await asyncio.gather(*(one.finished.wait() for one in duelists))
        finished_at, cpu = time.time(), stack.cpu_since(cpu_before)
        await asyncio.sleep(1)  # for the `you` that follows each `arena`
        for task in attending:
            task.cancel()
    audit = ArenaAudit(arena)
    wrong = list(audit.mismatches(standings_from_api(stack.ports[0], arena), duelists))
    print(*wrong[:5], sep="\n", file=sys.stderr)
    acks = Counter(round(1000 * seconds, 1) for one in duelists for seconds in one.ack_seconds)
    waits = Counter(
        one.paired_at[later.code] - earlier.ended_at.timestamp()
        for one in duelists
        for earlier, later in pairwise(audit.races_of[one.player_pk])
    )
    return {
        "players": len(audit.races_of),
        "duels": len(audit.races),
        "moves": acks.total(),
        "ack_p50_ms": percentile(acks, 0.5),
        "ack_p99_ms": percentile(acks, 0.99),
        "wait_p50_s": percentile(waits, 0.5),
        "wait_p95_s": percentile(waits, 0.95),
        "all_paired_s": max(min(one.paired_at.values()) for one in duelists)
        - arena.starts_at.timestamp(),
        "podium_s": finished_at - arena.ends_at.timestamp(),
        "mismatched": len(wrong),
        "paired_twice": audit.paired_twice(),
        "lost": audit.lost(duelists),
        "web_cores": cpu["web"] / (60 * minutes),
        "tracebacks": stack.tracebacks(),
    }
