"""The races that someone is connected to. Each follows the database and ticks to its sockets."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from time import monotonic

from django.utils import timezone

from game.changes import race_topic
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lobby
from game.races.models import Race
from game.races.placing import Ghost
from game.races.rooms import RoomFacts, read_room, read_room_if_changed
from game.realtime.live.broadcast import Broadcast, Viewer
from game.realtime.live.games import LiveGame, LiveGames
from game.realtime.plumbing import metrics
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.notifier import Follower, Notifier
from game.realtime.plumbing.threads import DATABASE_FAULTS, in_database
from game.social import relations

# From the start of one tick to the next, unless a fan-out leaves less than the shortest rest.
TICK_SECONDS = 0.15
_SHORTEST_REST = 0.05
# A long fan-out lets moves through this often.
_SENDS_PER_TURN = 16


class LiveRoom:
    """Use `open` before anything else, and `close` after."""

    def __init__(self, facts: RoomFacts, games: LiveGames) -> None:
        self.facts = facts
        self.viewers: set[Viewer] = set()
        self.race_pk: int = facts.race.pk
        self._games = games
        self._live: dict[int, LiveGame] = {}
        self._ghosts: dict[int, Ghost] = {}
        self._reporter = secrets.token_hex(8)
        self._ticking = BackgroundJob(self._tick, rest=_SHORTEST_REST)
        self._reading = BackgroundJob(self._read, rest=0.05)
        self._counting = BackgroundJob(self._report, rest=0.5, every=attendance.HEARTBEAT.seconds)

    async def open(self) -> None:
        await self._take(self.facts)
        self.moment = self._moment_after(None)
        self._ticking.nudge()

    async def close(self) -> None:
        self._ticking.stop()
        await self._reading.stopped()
        for live in self._live.values():
            self._games.release(live, self._ticking.nudge)
        await self._counting.stopped()
        await self._report()

    def read_again(self) -> None:
        self._reading.nudge()

    async def add(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        await viewer.send_whole(self.moment)
        self._counting.nudge()

    def remove(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._counting.nudge()

    async def _read(self) -> None:
        if facts := await in_database(read_room_if_changed, self.facts):
            await self._take(facts)
            self._ticking.nudge()

    async def _take(self, facts: RoomFacts) -> None:
        """Adopt the facts only once every game and ghost that they name is at hand."""
        for seat in facts.seats:
            if seat.ghost and seat.pk not in self._ghosts:
                self._ghosts[seat.pk] = await in_database(Ghost, seat.ghost)
        games = {seat.pk: seat.game_id for seat in facts.seats if seat.game_id}
        observed = await self._games.observe(games.values(), self._ticking.nudge)
        self._live = dict(zip(games, observed, strict=True))
        if facts.race.ended_at:
            # The results must not be shown beside boards that are a move behind.
            await self._games.refresh(games.values())
        if speakers := {int(line.speaker) for line in facts.chat}:
            facts = replace(facts, blocks=await in_database(relations.blocked_among, speakers))
        if facts.seating != self.facts.seating:
            self._counting.nudge()
        self.facts = facts

    def _moment_after(self, before: Broadcast | None) -> Broadcast:
        race, now = self.facts.race, timezone.now()
        states = {
            seat.pk: self._ghosts[seat.pk].at(race.clock_ms(now))
            if seat.ghost_id
            else self._live[seat.pk].played.state
            for seat in self.facts.seats
            if race.starts_at
        }
        return Broadcast(self.facts, states, now, before)

    async def _tick(self) -> None:
        began = monotonic()
        moment = self.moment = self._moment_after(self.moment)
        if moment.phase is Phase.COUNTDOWN or (moment.phase is Phase.RACING and self._ghosts):
            self._ticking.nudge()  # time alone changes these
        with metrics.FAN_OUTS.time():
            for sent, viewer in enumerate(list(self.viewers), start=1):
                await viewer.send_news(moment)
                if sent % _SENDS_PER_TURN == 0:
                    await asyncio.sleep(0)
        await asyncio.sleep(began + TICK_SECONDS - _SHORTEST_REST - monotonic())

    async def _report(self) -> None:
        seating = self.facts.seating
        seats = [seating.get(viewer.player or 0) for viewer in self.viewers]
        here = attendance.Headcount(frozenset(filter(None, seats)), seats.count(None))
        await in_database(attendance.report, self.race_pk, self._reporter, here)
        for player in self.facts.absentees.intersection(viewer.player for viewer in self.viewers):
            with suppress(Refused):
                await in_database(lobby.join, self.race_pk, player)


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
