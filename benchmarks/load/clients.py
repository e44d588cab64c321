"""Players and spectators that behave as the browser does: they ping, reconnect and send again."""

import asyncio
import random
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from game.protocol.common import Error, Message, Ping, Probe, Receipt
from game.protocol.errors import ErrorCode
from game.protocol.play import Act, Command
from game.protocol.races import RaceReply, SeatBoard, Standing, Tick, Watch
from tools.harness.sessions import cookie_header

PING_SECONDS = 10
_RETRY_SECONDS = 0.2
LINK_FAULTS = (OSError, WebSocketException)


class Link:
    """A socket to any one of the ports."""

    socket: ClientConnection

    def __init__(self, ports: Sequence[int], path: str, session: str) -> None:
        self.ports, self.path, self.session = ports, path, session
        self.reconnections = 0

    async def open(self) -> None:
        host = f"127.0.0.1:{random.choice(self.ports)}"
        self.socket = await connect(
            f"ws://{host}{self.path}",
            origin=Origin(f"http://{host}"),
            additional_headers=cookie_header(self.session),
            compression=None,
            ping_interval=None,
            open_timeout=60,
            proxy=None,
        )

    async def reopen(self) -> None:
        self.reconnections += 1
        while True:
            await asyncio.sleep(_RETRY_SECONDS * random.uniform(0.5, 1.5))
            with suppress(*LINK_FAULTS):
                return await self.open()

    async def send(self, message: Message) -> None:
        await self.socket.send(msgspec.json.encode(message), text=True)

    async def keep_pinging(self) -> None:
        await asyncio.sleep(random.uniform(0, PING_SECONDS))
        while True:
            with suppress(*LINK_FAULTS):
                await self.send(Ping())
            await asyncio.sleep(PING_SECONDS)

    async def close(self) -> None:
        await self.socket.close()


class Played(NamedTuple):
    act_id: str
    seq: int
    sent_at: float
    acked_at: float


class _Answer(msgspec.Struct):
    """Only what a player reads, so that the load costs less than the server."""

    type: str
    id: str | None = None
    seq: int = 0
    token: str = ""
    code: str = ""


_ANSWERS = msgspec.json.Decoder(_Answer)


class Player(Link):
    def __init__(self, ports: Sequence[int], path: str, session: str) -> None:
        super().__init__(ports, path, session)
        self.played: list[Played] = []

    async def play(self, line: Iterable[Command], interval: float = 0) -> None:
        """An action every `interval` seconds on average, until the line or the game ends."""
        due = monotonic()
        for action in line:
            if interval:
                due += interval * random.uniform(0.5, 1.5)
            # An action that is held up by the answer before it has been waiting since it was due.
            if early := max(0, due - monotonic()):
                await asyncio.sleep(early)
            sent_at = due if interval and not early else monotonic()
            answer = await self._deliver(Act(secrets.token_hex(8), len(self.played), action))
            if answer.code == ErrorCode.GAME_OVER:
                return
            if answer.type == "error" or answer.id is None:
                raise RuntimeError(f"a legal action was refused: {answer.code}")
            self.played.append(Played(answer.id, answer.seq, sent_at, monotonic()))

    async def hear(self) -> _Answer:
        while True:
            answer = _ANSWERS.decode(await self.socket.recv(decode=False))
            if answer.type != "probe":
                return answer
            await self.send(Receipt(answer.token))

    async def _deliver(self, act: Act) -> _Answer:
        while True:
            try:
                await self.send(act)
                while (answer := await self.hear()).id != act.id:
                    pass
            except LINK_FAULTS:
                await self.reopen()
                continue
            if answer.code not in (ErrorCode.UNAVAILABLE, ErrorCode.NOT_STARTED):
                return answer
            await asyncio.sleep(_RETRY_SECONDS)


# A crowd is sent the same few frames.
_read_race_frame = lru_cache(maxsize=1024)(msgspec.json.Decoder(RaceReply).decode)


class Spectator(Link):
    """Follows the standings and, given a seat, its board."""

    def __init__(self, ports: Sequence[int], path: str, session: str, seat: int | None) -> None:
        super().__init__(ports, path, session)
        self.seat = seat
        self.standings: dict[int, Standing] = {}
        self.board: SeatBoard | None = None
        self.order: list[int] = []
        self.ticks: list[tuple[float, Tick]] = []

    async def open(self) -> None:
        await super().open()
        if self.seat:
            await self.send(Watch((self.seat,)))

    async def follow(self) -> None:
        while True:
            try:
                await self._take(_read_race_frame(await self.socket.recv(decode=False)))
            except LINK_FAULTS:
                await self.reopen()

    async def _take(self, message: Any) -> None:
        match message:
            case Tick():
                self.ticks.append((monotonic(), message))
                self.order = message.order
                for standing in message.standings:
                    self.standings[standing.seat] = standing
                self.board = message.boards[0] if message.boards else self.board
            case Probe():
                await self.send(Receipt(message.token))
            case Error() if message.code is not ErrorCode.UNAVAILABLE:
                raise RuntimeError(f"a spectator was refused: {message.code}")


async def open_all(links: Sequence[Link], at_once: int = 50) -> None:
    for start in range(0, len(links), at_once):
        await asyncio.gather(*(link.open() for link in links[start : start + at_once]))


async def close_all(links: Iterable[Link]) -> None:
    await asyncio.gather(*(link.close() for link in links))
