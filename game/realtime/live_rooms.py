"""The rooms that this process has sockets in."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial

from game.changes import race_topic
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race
from game.races.rooms import read_room
from game.realtime.live_games import LiveGames
from game.realtime.live_room import LiveRoom
from game.realtime.notifier import Follower, Notifier
from game.realtime.stale import StaleSet
from game.realtime.threads import DATABASE_FAULTS, in_database

logger = logging.getLogger(__name__)


class LiveRooms:
    def __init__(self, games: LiveGames, notifier: Notifier) -> None:
        self._games, self._notifier = games, notifier
        # Tasks, so that a crowd that arrives together waits for one read.
        self._opening: dict[str, asyncio.Task[LiveRoom]] = {}
        self._holders: Counter[str] = Counter()
        self._open: dict[LiveRoom, Follower] = {}
        self._closing: set[asyncio.Task[None]] = set()
        # Most announcements are of moves. One query tells which rooms changed in another way.
        self._stale = StaleSet(self._check)

    def __len__(self) -> int:
        return len(self._open)

    @asynccontextmanager
    async def hold(self, code: str) -> AsyncIterator[LiveRoom]:
        """Raises `Refused` if there is no such race."""
        if code not in self._opening:
            self._opening[code] = asyncio.create_task(self._open_room(code))
        self._holders[code] += 1
        try:
            yield await asyncio.shield(self._opening[code])
        finally:
            self._holders[code] -= 1
            if not self._holders[code]:
                del self._holders[code]
                closing = asyncio.create_task(self._close_room(self._opening.pop(code)))
                self._closing.add(closing)
                closing.add_done_callback(self._closing.discard)

    async def closed(self) -> None:
        """Wait for the rooms that have emptied to store their last headcount."""
        await asyncio.gather(*self._closing)

    def poll(self) -> None:
        self._stale.mark_all(self._open)

    async def _check(self, rooms: list[LiveRoom]) -> None:
        versions = await in_database(_versions, [room.race_pk for room in rooms])
        for room in rooms:
            if versions.get(room.race_pk) != room.facts.race.version:
                room.read_again()

    async def _open_room(self, code: str) -> LiveRoom:
        facts = await in_database(read_room, code)
        if facts is None:
            raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
        room = LiveRoom(facts, self._games)
        try:
            await room.open()
        except Exception:
            await room.close()
            raise
        self._open[room] = partial(self._stale.mark, room)
        self._notifier.follow(race_topic(room.race_pk), self._open[room])
        self._stale.mark(room)  # it may have changed while it was opening
        return room

    async def _close_room(self, opening: asyncio.Task[LiveRoom]) -> None:
        await asyncio.wait([opening])
        if opening.cancelled() or opening.exception():
            return
        room = opening.result()
        self._notifier.unfollow(race_topic(room.race_pk), self._open.pop(room))
        try:
            await room.close()
        except (Refused, *DATABASE_FAULTS) as fault:
            logger.warning("A room's last headcount was not stored, and will lapse: %s", fault)


def _versions(pks: Collection[int]) -> dict[int, int]:
    return dict(Race.objects.filter(pk__in=pks).values_list("pk", "version"))
