"""What it costs to keep games open: each socket has its own session and game, and only pings."""

import asyncio
from time import monotonic

from django.db import transaction

from benchmarks.load.cast import solo_players
from benchmarks.load.clients import Player, open_all
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.races.lifecycle import arrange
from game.races.terms import Terms


def main(argv: list[str]) -> int:
    parser = new_parser("idle", __doc__)
    add_stack_options(parser)
    parser.add_argument("--sockets", type=up_to(15_000), default=10_000)
    parser.add_argument("--seconds", type=up_to(300), default=30)
    parser.add_argument("--anytime", type=up_to(20_000), default=0, help="open, and left empty")
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server) as stack:
        with transaction.atomic():
            for _ in range(options.anytime):
                arrange(None, Terms(suits=1, days=7))
        measuring = _measure(stack, options.sockets, options.seconds)
        report(options, asyncio.run(asyncio.wait_for(measuring, options.seconds + 600)))
    return 0


async def _measure(stack: Stack, sockets: int, seconds: int) -> dict[str, float]:
    [site] = stack.sites
    players = solo_players([site.port], sockets)
    empty_kib, before = site.resident_kib(), stack.cpu_seconds()
    await open_all(players)
    await asyncio.gather(*(player.hear() for player in players))
    connecting = stack.cpu_since(before)["web"]

    idling = [asyncio.create_task(_idle(player)) for player in players]
    before, began = stack.cpu_seconds(), monotonic()
    await asyncio.sleep(seconds)
    spent, elapsed = stack.cpu_since(before), monotonic() - began
    full_kib = site.resident_kib()
    for task in idling:
        task.cancel()
    await asyncio.wait(idling)

    await asyncio.gather(*(player.play(line_of_play(0, 1)) for player in players))
    return {
        "sockets": sum(len(player.played) for player in players if not player.reconnections),
        "kib_per_socket": (full_kib - empty_kib) / sockets,
        "resident_mib": full_kib / 1024,
        "connect_cpu_ms": connecting / sockets * 1000,
        **{f"{server}_cores": cpu / elapsed for server, cpu in spent.items()},
    }


async def _idle(player: Player) -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(player.keep_pinging())
        while True:
            await player.hear()
