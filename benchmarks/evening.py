"""The web process's CPU time for an ordinary evening: races, page loads, then idle lobbies."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from statistics import median
from time import monotonic

from benchmarks.load.checkouts import add_against_option, trees, with_ratios
from benchmarks.load.party import MOVE_SECONDS, STEP_SECONDS, TERMS, Party
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import Stack, running_stack
from benchmarks.load.visitors import Visitor

RACES, LOBBIES = 25, 100
PAGES = ("/", "/races/", "/watch/", "/leaderboards/", "/daily/", "/play/")
_PAGES_A_SECOND = 10
_SETTLING_SECONDS = 1.5


def main(argv: list[str]) -> int:
    parser = new_parser("evening", __doc__)
    add_against_option(parser)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--rounds", type=up_to(9), default=1, help="figures are their medians")
    parser.add_argument("--seconds", type=up_to(120), default=20, help="of moves, and of idling")
    options = parser.parse_args(argv)
    with trees(options.against) as measured:
        samples: dict[str, list[float]] = {}
        for _ in range(options.rounds):
            for prefix, tree in measured.items():
                with running_stack(options.postgres, tree=tree) as stack:
                    evening = asyncio.wait_for(Evening(stack, options.seconds).measure(), 900)
                    for name, value in asyncio.run(evening).items():
                        samples.setdefault(prefix + name, []).append(value)
    figures = {name: median(values) for name, values in samples.items()}
    report(options, with_ratios(figures))
    return 1 if figures["tracebacks"] else 0


class Evening:
    def __init__(self, stack: Stack, seconds: int) -> None:
        self._stack, self._seconds, self._port = stack, seconds, stack.sites[0].port
        self._spent_ms: dict[str, float] = {}

    async def measure(self) -> dict[str, float]:
        await self._warm_up()
        moves = await self._races()
        pages = await self._pages()
        await self._lobbies()
        spent = self._spent_ms
        return {
            "race_ms": (spent["gathering"] + spent["ending"]) / RACES,
            "move_ms": spent["moves"] / moves,
            "page_ms": spent["pages"] / pages,
            "idle_lobby_ms_a_second": spent["idling"]
            / LOBBIES
            / (self._seconds + _SETTLING_SECONDS),
            "tracebacks": self._stack.tracebacks(),
        }

    @asynccontextmanager
    async def _timed(self, name: str) -> AsyncIterator[None]:
        """Nothing is subtracted, and work that was put off is waited for."""
        before = self._stack.cpu_seconds()
        yield
        await asyncio.sleep(_SETTLING_SECONDS)
        self._spent_ms[name] = 1000 * self._stack.cpu_since(before)["web"]

    async def _warm_up(self) -> None:
        """Imports and templates are paid for once, and not by every evening."""
        party, visitor = Party(self._port), Visitor(self._port)
        await party.gather()
        await party.play(monotonic() + MOVE_SECONDS)
        await party.end()
        for path in PAGES:
            await visitor.load(path)
        visitor.leave()

    async def _races(self) -> int:
        parties = [Party(self._port) for _ in range(RACES)]

        async def in_turn(step: Callable[[Party], Coroutine[None, None, None]]) -> None:
            async with asyncio.TaskGroup() as tasks:
                for party in parties:
                    tasks.create_task(step(party))
                    await asyncio.sleep(STEP_SECONDS)

        async with self._timed("gathering"):
            await in_turn(Party.gather)
        async with self._timed("moves"):
            until = monotonic() + self._seconds
            await asyncio.gather(*(party.play(until) for party in parties))
        async with self._timed("ending"):
            await in_turn(Party.end)
        return sum(len(party.acks) for party in parties)

    async def _pages(self) -> int:
        """By guests who each have a game in hand."""
        visitors = [Visitor(self._port) for _ in range(20)]
        for visitor in visitors:
            await visitor.load("/play/")
        async with self._timed("pages"):
            for visitor in visitors:
                for path in PAGES:
                    await asyncio.gather(visitor.load(path), asyncio.sleep(1 / _PAGES_A_SECOND))
                visitor.leave()
        return len(visitors) * len(PAGES)

    async def _lobbies(self) -> None:
        screens = []
        for host in [Visitor(self._port) for _ in range(LOBBIES)]:
            path, _ = await host.load("/races/", TERMS)
            screens.append(await host.connect(f"/ws{path}"))
            host.leave()
        for screen in screens:
            await screen.until("room", lambda room: room["seats"][0]["present"])
        async with self._timed("idling"):
            await asyncio.sleep(self._seconds)
        for screen in screens:
            await screen.close()
