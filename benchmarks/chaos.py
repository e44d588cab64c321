"""Races on two web processes, PostgreSQL and Redis, while each of those is killed in turn."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle, islice, takewhile
from pathlib import PurePosixPath

from django.db import connection

from benchmarks.load.cast import Contest, new_guests
from benchmarks.load.clients import Player, close_all, open_all
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, running_stack
from game.play.models import Entry, Result
from game.protocol.play import Command, Stop
from game.races.models import Seat
from tools.harness.processes import Service

_RACES, _RACERS, _SPECTATORS = 8, 5, 5
# Short enough for a fault to find actions on their way.
_INTERVAL = 0.1


def main(argv: list[str]) -> int:
    parser = new_parser("chaos", __doc__)
    parser.add_argument("--faults", type=up_to(100), default=30)
    parser.add_argument("--proxy", action="store_true", help="through Caddy, not at random")
    parser.add_argument("--pgbouncer", action="store_true", help="in front of PostgreSQL")
    options = parser.parse_args(argv)
    with running_stack(
        postgres=True, processes=2, proxy=options.proxy, pgbouncer=options.pgbouncer
    ) as stack:
        measuring = _measure(stack, options.faults)
        figures = asyncio.run(asyncio.wait_for(measuring, 120 + 20 * options.faults))
    report(options, figures)
    wrong = ("lost", "duplicated", "unacknowledged", "mismatched", "unfinished")
    return 1 if any(figures[key] for key in wrong) else 0


async def _measure(stack: Stack, faults: int) -> dict[str, int]:
    line = line_of_play(0, 150 * faults)
    # All but the last two reach their deadlines during the faults.
    limits = [faults * (race + 1) // 4 + 5 for race in range(_RACES - 2)] + [3600, 3600]
    casts = [(new_guests(_RACERS), new_guests(_SPECTATORS)) for _ in limits]
    contests = [
        Contest(stack.ports, *cast, limit) for cast, limit in zip(casts, limits, strict=True)
    ]
    players = [player for contest in contests for player in contest.players.values()]
    seated, calm = asyncio.Barrier(len(contests) + 1), asyncio.Event()
    await open_all(players)
    async with asyncio.TaskGroup() as tasks:
        racing = [tasks.create_task(_race(one, line, seated, calm)) for one in contests]
        await seated.wait()
        recoveries = await asyncio.to_thread(_inflict, stack, faults)
        connection.close()  # it died with PostgreSQL
        calm.set()
    await close_all(players)
    return {
        "faults": len(recoveries),
        **_audit(players),
        "reconnections": sum(player.reconnections for player in players),
        "catch_up_max_ms": max(_catch_up_ms(one, at) for one in contests for at in recoveries),
        "mismatched": sum(task.result() for task in racing),
        "unfinished": Seat.objects.filter(place=None).count()
        + abs(len(players) - Result.objects.count()),
    }


async def _race(
    contest: Contest, line: Iterable[Command], seated: asyncio.Barrier, calm: asyncio.Event
) -> int:
    """Returns how many of its spectators end up wrong."""

    def until_calm() -> Iterator[Command]:
        yield from takewhile(lambda _: not calm.is_set(), line)
        yield Stop()

    async with contest.watched():
        await seated.wait()
        playing = (player.play(until_calm(), _INTERVAL) for player in contest.players.values())
        await asyncio.gather(*playing)
        await calm.wait()
        while contest.race().ended_at is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return await contest.mismatched()


def _inflict(stack: Stack, faults: int) -> list[float]:
    """Returns the moment at which each victim answered again."""
    first, second = stack.sites
    postgres, redis = stack.others["postgres"], stack.others["redis"]
    kinds: list[tuple[Service, Callable[[], None]]] = [
        (first, first.kill),
        (postgres, postgres.kill),
        (second, second.kill),
        (redis, redis.kill),
        (first, first.stop),
        (postgres, postgres.stop),
    ]
    chance, recoveries = random.Random(0), []
    for service, halt in islice(cycle(kinds), faults):
        time.sleep(chance.uniform(0.5, 1.2))
        halt()
        time.sleep(chance.uniform(0, 0.5))
        service.start()
        recoveries.append(time.monotonic())
    return recoveries


def _catch_up_ms(contest: Contest, recovery: float) -> int:
    """How long after a recovery the last spectator had the first move made since."""
    latest = recovery
    for seat, player in contest.players.items():
        before = sum(move.acked_at <= recovery for move in player.played)
        seq = min(before + 1, len(player.played))
        for spectator in contest.spectators:
            heard = (
                at
                for at, tick in spectator.ticks
                if any(one.seat == seat and one.seq >= seq for one in tick.standings)
            )
            latest = max(latest, next(heard, time.monotonic()))
    return round((latest - recovery) * 1000)


def _audit(players: list[Player]) -> dict[str, int]:
    """Compare what the players were told with what the database holds."""
    acked = {
        (PurePosixPath(player.path).name, move.seq, move.act_id)
        for player in players
        for move in player.played
    }
    stored = set(Entry.objects.values_list("game__public_id", "seq", "act_id"))
    copies = Counter(act_id for _, _, act_id in stored)
    return {
        "acked": len(acked),
        "lost": len(acked - stored),
        "duplicated": copies.total() - len(copies),
        "unacknowledged": len(stored - acked),
    }
