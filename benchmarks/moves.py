"""The server CPU time of a durable move, beside a bare echo and a naive consumer."""

import asyncio
from collections.abc import Callable
from statistics import median
from time import monotonic

import msgspec
from django.db import connection

from benchmarks.load import cast
from benchmarks.load.clients import Player, close_all, open_all
from benchmarks.load.lines import SEED, SUITS, line_of_play
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack
from game.engine import deals
from game.play.models import Entry

# isort: split
from benchmarks.baselines.naive import SavedBoard

_PLAYERS = 50
_STYLES = 10
# Each player's actions in a round, which make the rounds about equally long.
_SATURATING = {"echo": 300, "ours": 150, "naive": 20}
_PACED_SECONDS = 4


def _echo_players(ports: list[int], count: int) -> list[Player]:
    return [Player(ports, "/echo/", "") for _ in range(count)]


def _naive_players(ports: list[int], count: int) -> list[Player]:
    opening = msgspec.json.encode(deals.deal(SEED, SUITS)).decode()
    rows = SavedBoard.objects.bulk_create(SavedBoard(board=opening) for _ in range(count))
    return [Player(ports, f"/naive/{row.pk}", "") for row in rows]


_VARIANTS: dict[str, Callable[[list[int], int], list[Player]]] = {
    "echo": _echo_players,
    "ours": cast.solo_players,
    "naive": _naive_players,
}


def main(argv: list[str]) -> int:
    parser = new_parser("moves", __doc__)
    add_stack_options(parser)
    parser.add_argument("--rounds", type=up_to(25), default=9)
    parser.add_argument("--rate", type=up_to(1000), help="moves a second in all, not saturating")
    options = parser.parse_args(argv)
    with running_stack(
        options.postgres,
        options.server,
        DJANGO_SETTINGS_MODULE="benchmarks.baselines.settings",
        SPIDER_MESSAGE_RATE="1000000",
    ) as stack:
        with connection.schema_editor() as editor:
            editor.create_model(SavedBoard)
        for variant in _VARIANTS:
            asyncio.run(_measure(stack, variant, 3, 0))  # warms up
        rounds = [_round(stack, options.rate) for _ in range(options.rounds)]
        report(options, {key: median(one[key] for one in rounds) for key in rounds[0]})
    return 0


def _round(stack: Stack, rate: int | None) -> dict[str, float]:
    figures: dict[str, float] = {}
    for variant in _VARIANTS:
        length = max(1, rate * _PACED_SECONDS // _PLAYERS) if rate else _SATURATING[variant]
        figures |= asyncio.run(_measure(stack, variant, length, _PLAYERS / rate if rate else 0))
    return {
        "vs_echo": figures["ours_web_us"] / figures["echo_web_us"],
        "naive_over_ours": figures["naive_web_us"] / figures["ours_web_us"],
        **figures,
    }


async def _measure(stack: Stack, variant: str, length: int, interval: float) -> dict[str, float]:
    """CPU microseconds per action, for each server, and actions per second."""
    players = _VARIANTS[variant]([stack.sites[0].port], _PLAYERS)
    lines = [line_of_play(index % _STYLES, length) for index in range(_PLAYERS)]
    count, stored = _PLAYERS * length, Entry.objects.count()
    async with asyncio.timeout(120):
        await open_all(players)
        if variant == "ours":
            await asyncio.gather(*(player.hear() for player in players))
        before, began = stack.cpu_seconds(), monotonic()
        playing = (player.play(line, interval) for player, line in zip(players, lines, strict=True))
        await asyncio.gather(*playing)
        spent, elapsed = stack.cpu_since(before), monotonic() - began
        await close_all(players)
    if variant == "ours" and Entry.objects.count() != stored + count:
        raise RuntimeError("not every acknowledged move was stored")
    costs = {f"{variant}_{server}_us": cpu / count * 1e6 for server, cpu in spent.items()}
    return costs | {f"{variant}_per_second": count / elapsed}
