"""An arena's players, who open the sockets that its page does, and play what they are shown."""

import asyncio
import random
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from benchmarks.load.cast import Guest
from benchmarks.load.choosing import obvious_action
from benchmarks.load.clients import LINK_FAULTS, Link
from game.arenas import entering, lifecycle
from game.arenas.models import Arena
from game.events.planning import Plan
from game.protocol.arenas import ArenaPhase, ArenaReply, ArenaState, ArenaYou
from game.protocol.common import Probe, Receipt
from game.protocol.errors import ErrorCode
from game.protocol.races import Watch

_RETRY_SECONDS = 0.2
# A crowd is sent the same few frames.
_read_arena_frame = lru_cache(maxsize=64)(msgspec.json.Decoder(ArenaReply).decode)


def new_arena(guests: Sequence[Guest], *, minutes: int, starts_in: float = 0) -> Arena:
    """With one suit, and duels to one run. It starts that many seconds after all have joined."""
    length, terms = timedelta(minutes=minutes), lifecycle.ArenaTerms(suits=1)
    with transaction.atomic():
        arena = lifecycle.open_arena(guests[0].user, Plan("Benchmark"), length, terms)
        for number, guest in enumerate(guests):
            entering.join(arena.pk, guest.user.pk, f"Player {number}")
        arena.starts_at = timezone.now() + timedelta(seconds=starts_in)
        arena.ends_at = arena.starts_at + length
        arena.save()
    return arena


class _Attended(Link):
    async def attend(self) -> None:
        """Read and ping until cancelled, reconnecting as the page does."""
        pinging = None
        try:
            with suppress(*LINK_FAULTS):
                await self.open()
            if not hasattr(self, "socket"):
                await self.reopen()
            pinging = asyncio.create_task(self.keep_pinging())
            while True:
                try:
                    await self.take(await self.socket.recv(decode=False))
                except LINK_FAULTS:
                    await self.reopen()
        finally:
            if pinging:
                pinging.cancel()
                await self.close()

    async def take(self, text: bytes) -> None:
        raise NotImplementedError


class _RaceNews(msgspec.Struct):
    type: str
    token: str = ""
    seats: list[dict[str, Any]] = []


class _Onlooker(_Attended):
    """Follows a duel's standings and, unless it is its own, its boards."""

    own = False

    async def take(self, text: bytes) -> None:
        news = msgspec.json.decode(text, type=_RaceNews)
        if news.type == "probe":
            await self.send(Receipt(news.token))
        elif news.type == "room" and not self.own:
            await self.send(Watch(tuple(seat["seat"] for seat in news.seats)))


class _Table(_Attended):
    def __init__(self, ports: Sequence[int], path: str, session: str) -> None:
        super().__init__(ports, path, session)
        self.state: dict[str, Any] = {}
        self.dealt = asyncio.Event()
        self._unanswered: tuple[dict[str, Any], asyncio.Future[dict[str, Any]]] | None = None

    async def take(self, text: bytes) -> None:
        message = msgspec.json.decode(text)
        self.state = message.get("state", self.state)
        if self.state.get("status", "waiting") != "waiting":
            self.dealt.set()
        if message["type"] == "probe":
            await self.send(Receipt(message["token"]))
        elif self._unanswered and message["type"] == "game":  # after a reconnection
            await self._send_again()
        elif self._unanswered and message.get("id") == self._unanswered[0]["id"]:
            if message.get("code") in (ErrorCode.UNAVAILABLE, ErrorCode.NOT_STARTED):
                await asyncio.sleep(_RETRY_SECONDS)
                await self._send_again()
            else:
                self._unanswered[1].set_result(message)
                self._unanswered = None

    async def act(self, action: list[Any]) -> dict[str, Any]:
        act = {
            "type": "act",
            "id": secrets.token_hex(8),
            "base": self.state["seq"],
            "action": action,
        }
        answer: asyncio.Future[dict[str, Any]] = asyncio.Future()
        self._unanswered = act, answer
        with suppress(*LINK_FAULTS):
            await self._send_again()
        return await asyncio.shield(answer)

    async def _send_again(self) -> None:
        if self._unanswered:
            await self.socket.send(msgspec.json.encode(self._unanswered[0]), text=True)


class Duelist(_Attended):
    """Moves every `interval` seconds on average. Between duels it watches the leaders'."""

    def __init__(self, ports: Sequence[int], code: str, guest: Guest, interval: float) -> None:
        super().__init__(ports, f"/ws/arenas/{code}/", guest.session)
        self.player_pk, self._interval = guest.user.pk, interval
        self.arena: ArenaState | None = None
        self.you: ArenaYou | None = None
        self.arrived, self.finished = asyncio.Event(), asyncio.Event()
        self.paired_at: dict[str, float] = {}  # on the wall clock, by race
        self.acked: dict[str, int] = {}  # the last `seq`, by game
        self.ack_seconds: list[float] = []
        self._busy_with: tuple[str | None, bool] = (None, False)
        self._busy: asyncio.Task[None] | None = None

    async def attend(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            await super().attend()

    async def take(self, text: bytes) -> None:
        match message := _read_arena_frame(text):
            case Probe():
                await self.send(Receipt(message.token))
            case ArenaState():
                self.arena = message
                if message.phase is ArenaPhase.FINISHED:
                    self.finished.set()
            case ArenaYou():
                self.you = message
                self.arrived.set()
                self._follow(message)

    def _follow(self, you: ArenaYou) -> None:
        own, (watched, was_own) = you.race is not None, self._busy_with
        leaders = self.arena.featured if self.arena else None
        featured = watched if watched and not was_own else leaders
        if (wanted := (you.race or featured, own)) == self._busy_with:
            return
        self._busy_with = wanted
        if self._busy:
            self._busy.cancel()
        if you.race and you.game:
            self.paired_at.setdefault(you.race, time.time())
            self._busy = self._tasks.create_task(self._duel(you.race, you.game))
        elif featured:
            self._busy = self._tasks.create_task(self._room(featured).attend())

    def _room(self, race: str) -> _Onlooker:
        return _Onlooker(self.ports, f"/ws/races/{race}/", self.session)

    async def _duel(self, race: str, game: str) -> None:
        room = self._room(race)
        room.own = True
        table = _Table(self.ports, f"{room.path}games/{game}/", self.session)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(room.attend())
            tasks.create_task(table.attend())
            await table.dealt.wait()
            await self._play(table, game)

    async def _play(self, table: _Table, game: str) -> None:
        due = time.monotonic()
        while True:
            due += self._interval * random.uniform(0.5, 1.5)
            # A move that is held up by the answer before it has been waiting since it was due.
            if early := max(0, due - time.monotonic()):
                await asyncio.sleep(early)
            if table.state["status"] != "playing":
                return
            action = obvious_action(table.state["board"])
            sent_at = time.monotonic() if early else due
            answer = await table.act(action)
            if answer.get("code") == ErrorCode.GAME_OVER:
                return
            if answer["type"] == "error":
                raise RuntimeError(f"a legal action was refused: {answer}")
            self.ack_seconds.append(time.monotonic() - sent_at)
            self.acked[game] = answer["seq"]
