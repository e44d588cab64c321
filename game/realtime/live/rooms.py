"""The races that someone is connected to. Each follows the database and ticks to its sockets."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime
from time import monotonic

from django.db.models import QuerySet
from django.utils import timezone

from game.batches import batches
from game.changes import race_topic
from game.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import MAX_WATCHED_BOARDS, Phase
from game.races import lobby
from game.races.attendance import Headcount
from game.races.models import Race
from game.races.placing import Ghost
from game.races.rooms import RoomFacts, read_room
from game.realtime.live.broadcast import Moment, Viewer
from game.realtime.live.games import LiveGame, LiveGames
from game.realtime.live.presence import Presence
from game.realtime.plumbing import metrics
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.load import load
from game.realtime.plumbing.notifier import Notifier
from game.realtime.plumbing.threads import in_database
from game.social import relations
from game.sweeping import each_apart

# Rooms tick together, since code that has just run is several times faster than cold code.
TICK_SECONDS = 0.15
_SHORTEST_REST = 0.04
# A spectator hears at each tick of the boards they watch, and at most this often of a large field.
FIELD_SECONDS = 0.2
# An overloaded process sends a spectator no more often than this.
OVERLOADED_SECONDS = 1
# A long fan-out lets moves through this often.
_SENDS_PER_TURN = 6
_SLOW_FAN_OUT_SECONDS = 0.5
_BATCH = 400


class LiveRoom:
    """Use `open` before anything else, and `close` after."""

    def __init__(
        self, facts: RoomFacts, games: LiveGames, presence: Presence, ticks: "StaleSet[LiveRoom]"
    ) -> None:
        self.facts = facts
        self._games, self._presence, self._ticks = games, presence, ticks
        self._viewers: set[Viewer] = set()
        self._live: dict[int, LiveGame] = {}
        self._ghosts: dict[int, Ghost] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._reading = BackgroundJob(self._read, rest=0.05)
        self._counting = BackgroundJob(self._count, rest=0.05)

    async def open(self) -> None:
        await self._take(self.facts)
        self.moment = self._moment_after(None)

    async def close(self) -> None:
        self._set_alarm(None)
        self._counting.stop()
        self._presence.count(self.facts.race.pk, Headcount(), lobby=False)
        await self._reading.stopped()
        for live in self._live.values():
            live.share(True)
            self._games.release(live, self.tick_soon)

    def tick_soon(self) -> None:
        self._ticks.mark(self)

    def read_again(self) -> None:
        self._reading.nudge()

    @asynccontextmanager
    async def admit(self, viewer: Viewer) -> AsyncIterator[None]:
        self._viewers.add(viewer)
        self._counting.nudge()
        try:
            await viewer.send_whole(self.moment)
            yield
        finally:
            self._viewers.discard(viewer)
            self._counting.nudge()

    async def _read(self) -> None:
        facts = await in_database(_read_room, self.facts.race.code)
        if facts and facts.race.version != self.facts.race.version:
            await self._take(facts)
            self.tick_soon()
            self._counting.nudge()

    async def _take(self, facts: RoomFacts) -> None:
        """Adopt the facts only once every game and ghost that they name is at hand."""
        for seat in facts.seats:
            if seat.ghost_id and seat.ghost and seat.pk not in self._ghosts:
                self._ghosts[seat.pk] = await in_database(Ghost, seat.ghost)
        games = {seat.pk: seat.game_id for seat in facts.seats if seat.game_id}
        observed = await self._games.observe(games.values(), self.tick_soon)
        self._live = dict(zip(games, observed, strict=True))
        for live in observed:
            live.share(facts.processes != {self._presence.process})
        if facts.race.ended_at and not all(live.played.state.over for live in observed):
            # The results must not be shown beside boards that are a move behind.
            await self._games.refresh(games.values())
        self.facts = facts

    def _moment_after(self, before: Moment | None) -> Moment:
        race, now = self.facts.race, timezone.now()
        states = {
            seat.pk: self._ghosts[seat.pk].at(race.clock_ms(now))
            if seat.ghost_id
            else self._live[seat.pk].played.state
            for seat in self.facts.seats
            if race.starts_at
        }
        self._set_alarm(self._seconds_until_time_tells(now))
        return Moment(self.facts, states, now, before)

    def _set_alarm(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        loop = asyncio.get_running_loop()
        self._alarm = None if seconds is None else loop.call_later(seconds, self.tick_soon)

    def _seconds_until_time_tells(self, now: datetime) -> float | None:
        """The countdown ends, or a ghost moves."""
        race = self.facts.race
        if race.starts_at is None or race.ended_at:
            return None
        if now < race.starts_at:
            return (race.starts_at - now).total_seconds()
        clock_ms = race.clock_ms(now)
        coming = filter(None, (ghost.next_ms(clock_ms) for ghost in self._ghosts.values()))
        return min(((at_ms - clock_ms) / 1000 for at_ms in coming), default=None)

    def advance(self, now: float) -> list[tuple[Viewer, "LiveRoom"]]:
        """Take the next moment, and say who is to be told of it now."""
        self.moment = self._moment_after(self.moment)
        owed = [(one, self) for one in self._viewers if not self._can_wait(one, self.moment, now)]
        if len(owed) < len(self._viewers):
            self.tick_soon()
        return owed

    def _can_wait(self, viewer: Viewer, moment: Moment, now: float) -> bool:
        """Racers never do."""
        quiet_for = now - viewer.told_at
        if viewer.interest.racing or quiet_for >= OVERLOADED_SECONDS:
            return False
        large = len(moment.facts.seats) > MAX_WATCHED_BOARDS
        return load.overloaded or (
            large and quiet_for < FIELD_SECONDS and not moment.presses(viewer.told, viewer.interest)
        )

    async def _count(self) -> None:
        race, seating = self.facts.race, self.facts.seating
        players = [viewer.player or 0 for viewer in self._viewers]
        seats = [seating[player].pk for player in players if player in seating]
        here = Headcount(frozenset(seats), len(players) - len(seats))
        self._presence.count(race.pk, here, lobby=race.phase is Phase.LOBBY)
        for player in self.facts.absentees.intersection(players):
            with suppress(Refused):
                await in_database(lobby.join, race.pk, player)


class LiveRooms:
    def __init__(self, games: LiveGames, presence: Presence, notifier: Notifier) -> None:
        self._games, self._presence, self._notifier = games, presence, notifier
        # Tasks, so that a crowd that arrives together waits for one read.
        self._opening: dict[str, asyncio.Task[LiveRoom]] = {}
        self._holders: Counter[str] = Counter()
        self._open: set[LiveRoom] = set()
        self._ticks = StaleSet(self._tick)
        self._closing: set[asyncio.Task[None]] = set()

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
        await asyncio.gather(*self._closing)

    async def poll(self) -> None:
        for rooms in batches(self._open, _BATCH):
            versions = dict(await in_database(_versions, [room.facts.race.pk for room in rooms]))
            for room in rooms:
                if versions.get(room.facts.race.pk, 0) > room.facts.race.version:
                    room.read_again()

    async def _tick(self, rooms: list[LiveRoom]) -> None:
        began, owed = monotonic(), []
        each_apart(self._open.intersection(rooms), lambda room: owed.extend(room.advance(began)))
        owed.sort(key=lambda pair: not pair[0].interest.racing)  # racers first
        for sent, (viewer, room) in enumerate(owed, start=1):
            await viewer.send_news(room.moment, began)
            if sent % _SENDS_PER_TURN == 0:
                await asyncio.sleep(0)
        took = monotonic() - began
        self._ticks.job.rest = max(_SHORTEST_REST, TICK_SECONDS - took)
        metrics.FAN_OUTS.observe(took)
        load.note_wait(took - _SLOW_FAN_OUT_SECONDS)

    async def _open_room(self, code: str) -> LiveRoom:
        facts = await in_database(_read_room, code)
        if facts is None:
            raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
        room = LiveRoom(facts, self._games, self._presence, self._ticks)
        try:
            await room.open()
        except Exception:
            await room.close()
            raise
        # A change that came meanwhile is read with the one that its first headcount makes.
        self._open.add(room)
        room.tick_soon()
        self._notifier.follow(race_topic(facts.race.pk), room.read_again)
        return room

    async def _close_room(self, opening: asyncio.Task[LiveRoom]) -> None:
        await asyncio.wait([opening])
        if not opening.cancelled() and not opening.exception():
            room = opening.result()
            self._open.remove(room)
            self._notifier.unfollow(race_topic(room.facts.race.pk), room.read_again)
            await room.close()


def _read_room(code: str) -> RoomFacts | None:
    facts = read_room(code)
    if facts is None or not facts.chat:
        return facts
    return replace(facts, blocks=relations.blocked_among({int(one.speaker) for one in facts.chat}))


@prepared
def _versions(pks: Collection[int]) -> QuerySet[Race, tuple[int, int]]:
    return Race.objects.filter(pk__in=pks).values_list("pk", "version")
