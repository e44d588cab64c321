"""Clients that drop their links, repeat themselves, pry, and keep all that they are sent."""

import asyncio
import json
import random
import secrets
import time
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection
from typing import Any, NamedTuple

from websockets.exceptions import ConnectionClosed

from benchmarks.load.choosing import moves_in
from benchmarks.load.clients import Link
from benchmarks.race_deduction import Json
from game.protocol.arenas import SetPaused
from game.protocol.common import Receipt
from tools.harness.sessions import cookie_header

_DROP_AN_ACT, _REPEAT = 0.03, 0.1
_SECONDS_BETWEEN_WHIMS = 3
_WORTH_RETRYING = ("too_fast", "unavailable", "not_started")


class Received(NamedTuple):
    at: float  # on the wall clock, which the server shares
    source: str
    text: str


class Habits(NamedTuple):
    """A racer's pause and stamina are each drawn once from their range."""

    pause: tuple[float, float] = (0.03, 0.12)  # seconds between actions
    stamina: tuple[int, int] = (60, 300)  # actions before stopping
    spying: bool = False  # keeps its link to the room, and asks for every board


class _Wire(Link):
    def __init__(self, visitor: "Visitor", path: str) -> None:
        super().__init__(visitor.ports, path, visitor.session)
        self._visitor = visitor

    async def say(self, **message: object) -> None:
        """Send a message, sometimes twice. If the link is dead, it is sent on reconnecting."""
        repeated = self._visitor.chance.random() < _REPEAT
        self._visitor.mishaps["duplicates"] += repeated
        with suppress(ConnectionClosed):
            for _ in range(1 + repeated):
                await self.socket.send(json.dumps(message))

    async def hear(self) -> Json:
        text = str(await self.socket.recv())
        self._visitor.received.append(Received(time.time(), self.path, text))
        message: Json = json.loads(text)
        if message["type"] == "probe":
            await self.say(type="receipt", token=message["token"])
        return message

    def drop(self) -> None:
        """Cut the connection without closing it, as a phone does in a tunnel."""
        self._visitor.mishaps["disconnections"] += 1
        self.socket.transport.abort()


class Visitor:
    """Anyone in a room. Racers too ask for boards, which they must not get until they finish."""

    def __init__(
        self,
        ports: list[int],
        code: str,
        session: str,
        seats: list[int],
        chance: random.Random,
        habits: Habits,
    ) -> None:
        self.ports, self.session, self.chance, self.habits = ports, session, chance, habits
        self.received: list[Received] = []
        self.mishaps: Counter[str] = Counter()
        self.more_pages: list[str] = []  # to pry into, beside the race's own
        self.has_run, self.finished = asyncio.Event(), asyncio.Event()
        # The race as this client has been told it.
        self.room: Json = {}
        self.order: list[int] = []
        self.standings: dict[int, Json] = {}
        self.boards: dict[int, Json] = {}
        self.watched: list[int] = []
        # A racer's own game, and the ids of the acts that were acknowledged.
        self.state: Json = {}
        self.acked: list[str] = []
        self._code, self._seats = code, seats
        self._wire = _Wire(self, f"/ws/races/{code}/")
        self._arrived = asyncio.Event()
        self.game: asyncio.Future[str] = asyncio.Future()

    async def watch(self, *, after: float) -> None:
        await asyncio.sleep(after)
        await self._wire.open()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._fidget())
            while True:
                try:
                    self._take(await self._wire.hear())
                except ConnectionClosed:
                    await self._wire.reopen()
                    await self._wire.say(type="watch", seats=self.watched)

    async def start(self, *, after: float = 0) -> None:
        await asyncio.sleep(after)
        await self._arrived.wait()
        while not self.game.done():
            await self._wire.say(type="start")
            await asyncio.wait([self.game], timeout=1)

    async def race(self) -> None:
        """Plays at its own pace for its own time, ends its game, then looks for the deal."""
        game = await self.game
        wire = _Wire(self, f"/ws/games/{game}/")
        await wire.open()
        while not self.state.get("board"):
            self.state = (await wire.hear()).get("state", self.state)
        pause = self.chance.uniform(*self.habits.pause)
        stamina = self.chance.randint(*self.habits.stamina)
        while self.state["status"] == "playing":
            await asyncio.sleep(pause)
            ending = [self.chance.choice(["stop", "stop", "forfeit"])]
            await self._act(wire, self._choose() if len(self.acked) < stamina else ending)
        await wire.close()
        self.has_run.set()
        await self.pry(game)

    async def pry(self, game: str) -> None:
        """Ask for every page that could tell of that game or of the race."""
        for page in (
            "record.json",
            "replay.json",
            "replay/",
            "coach/",
            "review/",
            "solution/",
            "race/",
        ):
            await asyncio.to_thread(self._fetch, f"/games/{game}/{page}")
        for page in ("/races/{}/", "/races/{}/replay/", "/api/v1/races/{}/", "/api/v1/matches/{}/"):
            await asyncio.to_thread(self._fetch, page.format(self._code))
        for page in self.more_pages:
            await asyncio.to_thread(self._fetch, page)

    async def close(self) -> None:
        await self._wire.close()

    def _take(self, message: Json) -> None:
        if message["type"] == "room":
            self.room = message
            self._arrived.set()
            if message["race"]["phase"] == "finished":
                self.finished.set()
        elif message["type"] == "you" and message["game"] and not self.game.done():
            self.game.set_result(message["game"])
        elif message["type"] == "tick":
            self.order = message["order"]
            self.standings |= {standing["seat"]: standing for standing in message["standings"]}
            self.boards |= {board["seat"]: board for board in message["boards"]}

    async def _fidget(self) -> None:
        """Until the race ends, look at other boards or lose the link, every few seconds."""
        if self.habits.spying:
            self.watched = self._seats
            await self._wire.say(type="watch", seats=self.watched)
            return
        while True:
            if self.watched and self.chance.random() < 0.4:
                self._wire.drop()
            else:
                count = min(self.chance.choice([1, 1, 2, 8]), len(self._seats))
                self.watched = self.chance.sample(self._seats, count)
                await self._wire.say(type="watch", seats=self.watched)
            await asyncio.sleep(self.chance.expovariate(1 / _SECONDS_BETWEEN_WHIMS))
            if self.finished.is_set():
                return

    async def _act(self, wire: _Wire, action: list[Any]) -> None:
        act = {"id": secrets.token_hex(8), "base": len(self.acked), "action": action}
        while True:
            try:
                await wire.say(type="act", **act)
                if self.chance.random() < _DROP_AN_ACT:
                    wire.drop()
                answer: Json = {}
                while answer.get("id") != act["id"]:
                    answer = await wire.hear()
                    self.state = answer.get("state", self.state)
                while answer.get("code") == "game_over" and self.state["status"] == "playing":
                    self.state = (await wire.hear()).get("state", self.state)
            except ConnectionClosed:
                await wire.reopen()
                continue
            if answer["type"] == "ack":
                self.acked.append(answer["id"])
                return
            if answer["code"] == "game_over":
                return
            if answer["code"] not in _WORTH_RETRYING:
                raise RuntimeError(f"a legal action was refused: {answer}")
            await asyncio.sleep(0.2)

    def _choose(self) -> list[Any]:
        """From this racer's own view: mostly a move that builds, at times a deal or an undo."""
        board, luck = self.state["board"], self.chance.random()
        moves = moves_in(board)
        building = [move for move, builds in moves if builds]
        if self.state["can_undo"] and luck < 0.1:
            return ["undo"]
        if building:
            return self.chance.choice(building)
        if board["stock"] and all(board["columns"]) and (luck < 0.4 or not moves):
            return ["deal"]
        if moves:
            return self.chance.choice(moves)[0]
        return ["undo"] if self.state["can_undo"] else ["stop"]

    def _fetch(self, path: str) -> None:
        with closing(HTTPConnection("127.0.0.1", self.ports[0], timeout=60)) as connection:
            connection.request("GET", path, headers=cookie_header(self.session))
            text = connection.getresponse().read().decode()
        self.received.append(Received(time.time(), path, text))


class Hall(Link):
    """A player's socket to an arena. It takes one duel, and keeps all that it is sent."""

    def __init__(self, ports: list[int], code: str, session: str) -> None:
        super().__init__(ports, f"/ws/arenas/{code}/", session)
        self.page = f"/arenas/{code}/"
        self.received: list[Received] = []
        self.paired: asyncio.Future[str] = asyncio.Future()

    async def listen(self) -> None:
        await self.open()
        async for text in self.socket:
            self.received.append(Received(time.time(), self.path, str(text)))
            message = json.loads(text)
            if message["type"] == "probe":
                await self.send(Receipt(message["token"]))
            elif message["type"] == "you" and message["race"] and not self.paired.done():
                self.paired.set_result(message["race"])
                await self.send(SetPaused())
