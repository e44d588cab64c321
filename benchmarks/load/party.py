"""One small race from beginning to end, as its people's browsers drive it."""

import asyncio
import random
from contextlib import suppress
from time import monotonic
from typing import Any

from benchmarks.load.visitors import Screen, TurnedAway, Visitor
from game.engine.actions import DealRow, Move, Undo
from game.protocol.play import Command, Stop
from game.protocol.races import Ready, Start, Watch

RACERS = 4
MOVE_SECONDS = 2
# Between one person's step and the next's, so that a room's changes are not all read at once.
STEP_SECONDS = 0.3
TERMS: dict[str, object] = {"suits": 2, "kind": "friendly", "listing": "public"}
_RANKS = "A23456789TJQK"


class Party:
    """Four new guests who race on a secret deal, and someone who watches one of them."""

    def __init__(self, port: int) -> None:
        self._racers, self._spectator = [Visitor(port) for _ in range(RACERS)], Visitor(port)
        self._rooms: list[Screen] = []
        self._stands: list[Screen] = []
        self._tables: list[Screen] = []
        self.acks: list[tuple[float, float]] = []  # when each move was due, and its wait

    async def gather(self, bot: str = "") -> None:
        """With a level, the host also seats a bot."""
        host, *guests = self._racers
        path, _ = await host.load("/races/", TERMS)
        self._path = path
        self._rooms.append(await host.connect(f"/ws{path}"))
        if bot:
            await host.job(f"{path}bots/", {"level": bot})
        for guest in guests:
            await asyncio.sleep(STEP_SECONDS)
            await guest.load(f"{path}join/", {})
            self._rooms.append(await guest.connect(f"/ws{path}"))
            await self._rooms[-1].until("you", lambda you: you["seat"])
            await asyncio.sleep(STEP_SECONDS)
            await self._rooms[-1].send(Ready(True))
        with suppress(TurnedAway):
            await self._spectator.load(path)
            self._stands.append(await self._spectator.connect(f"/ws{path}"))
            await self._stands[0].until("room")
            await self._stands[0].send(Watch((self._rooms[0].latest["you"]["seat"],)))
        await asyncio.sleep(STEP_SECONDS)
        ready = len(guests) + bool(bot)
        await self._rooms[0].until(
            "room", lambda room: sum(seat["ready"] for seat in room["seats"]) == ready
        )
        await self._rooms[0].send(Start())
        for racer, room in zip(self._racers, self._rooms, strict=True):
            you = await room.until("you", lambda you: you["game"])
            self._tables.append(await racer.connect(f"/ws/games/{you['game']}/"))
        for table in self._tables:
            await table.until("state", lambda state: state["board"])

    async def play(self, until: float) -> None:
        async def race(table: Screen) -> None:
            due = monotonic() + random.uniform(0, MOVE_SECONDS)
            while due < until:
                await asyncio.sleep(due - monotonic())
                await table.act(_some_action(table.latest["state"]["board"]))
                self.acks.append((due, monotonic() - due))
                due += MOVE_SECONDS * random.uniform(0.5, 1.5)

        await asyncio.gather(*map(race, self._tables))

    async def end(self, *, coached: bool = False) -> None:
        for table in self._tables:
            await table.act(Stop())
            await table.close()
            await asyncio.sleep(STEP_SECONDS)
        for room in self._rooms:
            await room.until("room", lambda room: room["race"]["phase"] == "finished")
        if coached:
            self._racers[0].leave()  # the site may have closed so idle a connection
            await self._racers[0].job(f"{self._path}coach/", {})
        await self.go_home()

    async def go_home(self) -> None:
        for screen in (*self._rooms, *self._stands):
            await screen.close()
        for visitor in (*self._racers, self._spectator):
            visitor.leave()


def _some_action(board: dict[str, Any]) -> Command:
    """Any one card that can move, or else a deal, or else an undo."""
    columns = board["columns"]
    tops = {n: _RANKS.index(board["faces"][pile[-1]][0]) for n, pile in enumerate(columns) if pile}
    moves = [Move(one, 1, other) for one in tops for other in tops if tops[one] + 1 == tops[other]]
    if moves:
        return random.choice(moves)
    return DealRow() if board["stock"] and all(columns) else Undo()
