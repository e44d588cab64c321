"""Races and an arena on two web processes, PostgreSQL and Redis, each killed in turn."""

import asyncio
import random
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, cycle, islice, product, takewhile
from pathlib import PurePosixPath

from django.db import connection
from msgspec import structs

from benchmarks.arena_audit import ArenaAudit, standings_from_api
from benchmarks.load.cast import Contest, new_guests
from benchmarks.load.clients import Player, close_all, open_all
from benchmarks.load.duelists import Duelist, new_arena
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, running_stack
from game.arenas.lifecycle import call_off
from game.arenas.models import MAX_MINUTES
from game.engine.records import MAX_ACTIONS
from game.play import log, packing
from game.play.models import Game, PackedLog
from game.protocol.play import Act, Command, Stop
from game.races.models import Seat
from tools.harness.processes import Service

_RACES, _RACERS, _SPECTATORS = 8, 5, 5
# Short enough for a fault to find actions on their way.
_INTERVAL = 0.1
_DUELISTS, _DUEL_INTERVAL = 11, 0.35  # as fast as they can be without being held


def main(argv: list[str]) -> int:
    parser = new_parser("chaos", __doc__)
    parser.add_argument("--faults", type=up_to(300), default=30)
    parser.add_argument("--proxy", action="store_true", help="through Caddy, not at random")
    parser.add_argument("--pgbouncer", action="store_true", help="in front of PostgreSQL")
    options = parser.parse_args(argv)
    with running_stack(
        postgres=True, processes=2, proxy=options.proxy, pgbouncer=options.pgbouncer
    ) as stack:
        measuring = _measure(stack, options.faults)
        figures = asyncio.run(asyncio.wait_for(measuring, 120 + 20 * options.faults))
    report(options, figures)
    wrong = ("lost", "unacknowledged", "badly_packed", "mismatched", "unfinished", "paired_twice")
    return 1 if any(figures[key] for key in wrong) else 0


async def _measure(stack: Stack, faults: int) -> dict[str, int]:
    line = line_of_play(0, min(150 * faults, MAX_ACTIONS))
    # All but the last two reach their deadlines during the faults.
    limits = [faults * (race + 1) // 4 + 5 for race in range(_RACES - 2)] + [3600, 3600]
    casts = [(new_guests(_RACERS), new_guests(_SPECTATORS)) for _ in limits]
    contests = [
        Contest(stack.ports, *cast, limit) for cast, limit in zip(casts, limits, strict=True)
    ]
    players = [player for contest in contests for player in contest.players.values()]
    seated, calm = asyncio.Barrier(len(contests) + 1), asyncio.Event()
    await open_all(players)
    entrants = new_guests(_DUELISTS)
    arena = new_arena(entrants, minutes=MAX_MINUTES)
    duelists = [Duelist(stack.ports, arena.code, guest, _DUEL_INTERVAL) for guest in entrants]
    async with asyncio.TaskGroup() as tasks:
        attending = [tasks.create_task(one.attend()) for one in duelists]
        racing = [tasks.create_task(_race(one, line, seated, calm)) for one in contests]
        await seated.wait()
        recoveries = await asyncio.to_thread(_inflict, stack, faults)
        connection.close()  # it died with PostgreSQL
        calm.set()
        await asyncio.to_thread(call_off, arena.pk)
        await asyncio.gather(*(one.finished.wait() for one in duelists))
        await asyncio.sleep(1)  # for the `you` that follows each `arena`
        for task in attending:
            task.cancel()
    await close_all(players)
    figures, duels = _audit(players, line), ArenaAudit(arena)
    figures.update(acked=sum(len(one.ack_seconds) for one in duelists), lost=duels.lost(duelists))
    wrong_standings = list(duels.mismatches(standings_from_api(stack.ports[0], arena), duelists))
    return {
        "faults": len(recoveries),
        **figures,
        "duels": len(duels.races),
        "paired_twice": duels.paired_twice(),
        "reconnections": sum(player.reconnections for player in players),
        "catch_up_max_ms": max(_catch_up_ms(one, recoveries) for one in contests),
        "mismatched": sum(task.result() for task in racing) + len(wrong_standings),
        "unfinished": Seat.objects.filter(place=None).count()
        + Game.objects.filter(result=None).count(),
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


def _catch_up_ms(contest: Contest, recoveries: list[float]) -> int:
    """The longest time from a recovery until a spectator had the first move made since."""
    longest, now = 0.0, time.monotonic()
    for (seat, player), spectator in product(contest.players.items(), contest.spectators):
        acked_at = [move.acked_at for move in player.played]
        heard = [
            (at, one.seq)
            for at, tick in spectator.ticks
            for one in tick.standings
            if one.seat == seat
        ]
        furthest = list(accumulate((seq for _, seq in heard), max))
        for recovery in recoveries:
            seq = min(bisect_right(acked_at, recovery) + 1, len(acked_at))
            index = bisect_left(furthest, seq)
            longest = max(longest, (heard[index][0] if index < len(heard) else now) - recovery)
    return round(longest * 1000)


def _audit(players: list[Player], line: Sequence[Command]) -> Counter[str]:
    """Compare what the players were told with the packed logs. An unpacked one counts as lost."""
    figures = Counter(acked=0, lost=0, unacknowledged=0, badly_packed=0)
    for player in players:
        game = log.games().get(public_id=PurePosixPath(player.path).name)
        kept = 0
        for row in PackedLog.objects.filter(game=game):
            packed = packing.unpack(bytes(row.data))
            kept = sum(
                packed.has_act(Act(move.act_id, move.seq - 1, action))
                or packed.has_act(Act(move.act_id, move.seq - 1, Stop()))
                for move, action in zip(player.played, [*line, Stop()], strict=False)
            )
            replayed = packing.pack(packed.entries(), log.Log(game, packed).replay())
            # Packing again loses the digests, since only the last entry has its act's id.
            again = structs.replace(packing.unpack(replayed), act_digests=packed.act_digests)
            figures["badly_packed"] += again != packed or game.entries.exists()
            figures["unacknowledged"] += row.length - kept  # an act stored twice is one of these
        figures.update(acked=len(player.played), lost=len(player.played) - kept)
    return figures
