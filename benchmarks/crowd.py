"""One process, one race of 50 at 100 moves a second, and a crowd that watches it."""

import asyncio
import gc
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import monotonic

from benchmarks.load.cast import Contest, new_guests
from benchmarks.load.clients import Played, Player, Spectator, close_all, open_all
from benchmarks.load.lines import line_of_play
from benchmarks.load.report import new_parser, percentile, report, up_to
from benchmarks.load.stack import Stack, add_stack_options, running_stack

_RACERS = 50
_MOVES_PER_SECOND = 100
_INTERVAL = _RACERS / _MOVES_PER_SECOND


def main(argv: list[str]) -> int:
    parser = new_parser("crowd", __doc__)
    add_stack_options(parser)
    parser.add_argument("--spectators", type=up_to(10_000), default=2000)
    parser.add_argument("--seconds", type=up_to(120), default=20)
    options = parser.parse_args(argv)
    with running_stack(options.postgres, options.server) as stack:
        measuring = _measure(stack, options.spectators, options.seconds)
        figures = asyncio.run(asyncio.wait_for(measuring, options.seconds + 240))
    report(options, figures)
    return 1 if figures["mismatched"] else 0


async def _measure(stack: Stack, spectators: int, seconds: int) -> dict[str, float]:
    [site] = stack.sites
    contest = Contest([site.port], new_guests(_RACERS), new_guests(spectators))
    # The racers have a process of their own, so that reading for the crowd does not delay them.
    with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
        loop = asyncio.get_running_loop()
        await loop.run_in_executor(elsewhere, _race, {}, 0)
        empty_kib = site.resident_kib()
        async with contest.watched():
            gc.disable()  # a pause in this process would pass for the server's lag
            before, began = stack.cpu_seconds(), monotonic()
            played = await loop.run_in_executor(elsewhere, _race, contest.players, seconds)
            spent, elapsed = stack.cpu_since(before), monotonic() - began
            full_kib = site.resident_kib()
            mismatched = await contest.mismatched()
    moves = [move for line in played.values() for move in line]
    acks = Counter(round((move.acked_at - move.sent_at) * 1000, 1) for move in moves)
    lags: Counter[float] = Counter()
    board_lags: Counter[float] = Counter()
    for spectator in contest.spectators:
        for seat, lag in _lags_ms(spectator, played):
            lags[lag] += 1
            board_lags[lag] += seat == spectator.seat
    midway = min(line[-1].sent_at for line in played.values())
    first = max(line[0].sent_at for line in played.values())
    frames = sum(first < at <= midway for one in contest.spectators for at, _ in one.ticks)
    return {
        "spectators": sum(not spectator.reconnections for spectator in contest.spectators),
        "moves_per_second": sum(first < move.sent_at <= midway for move in moves)
        / (midway - first),
        "frames_per_second": frames / (midway - first),
        "ack_p50_ms": percentile(acks, 0.5),
        "ack_p99_ms": percentile(acks, 0.99),
        "lag_p50_ms": percentile(lags, 0.5),
        "lag_p99_ms": percentile(lags, 0.99),
        "board_lag_p99_ms": percentile(board_lags, 0.99),
        "mismatched": mismatched,
        "kib_per_socket": (full_kib - empty_kib) / (spectators + 2 * _RACERS),
        **{f"{server}_cores": cpu / elapsed for server, cpu in spent.items()},
    }


def _race(players: Mapping[int, Player], seconds: int) -> dict[int, list[Played]]:
    async def play() -> None:
        lines = {seat: line_of_play(seat, round(seconds / _INTERVAL)) for seat in players}
        await open_all(list(players.values()))
        await asyncio.gather(*(player.hear() for player in players.values()))
        await asyncio.gather(*(players[seat].play(lines[seat], _INTERVAL) for seat in players))
        await close_all(players.values())

    asyncio.run(play())
    return {seat: player.played for seat, player in players.items()}


def _lags_ms(spectator: Spectator, played: Mapping[int, list[Played]]) -> list[tuple[int, int]]:
    """Each move's seat, and the time from its sending until this spectator's standings had it."""
    known: Counter[int] = Counter()
    lags = []
    for heard_at, tick in spectator.ticks:
        for standing in tick.standings:
            for move in played[standing.seat][known[standing.seat] : standing.seq]:
                lags.append((standing.seat, round((heard_at - move.sent_at) * 1000)))
            known[standing.seat] = standing.seq
    return lags
