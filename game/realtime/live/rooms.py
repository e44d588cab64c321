"""The races that someone is connected to. Each follows the database and updates its sockets."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from time import monotonic

from django.db.models import F, QuerySet
from django.utils import timezone

from game.batches import batches
from game.changes import race_topic
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import MAX_WATCHED_BOARDS, Phase
from game.races import lobby
from game.races.attendance import UNSEATED_HOST, Headcount
from game.races.models import Race, Seat
from game.races.room_view import RoomView
from game.races.rooms import RoomFacts, read_room
from game.realtime.live.broadcast import Snapshot, Viewer
from game.realtime.live.games import LiveGames
from game.realtime.live.presence import Presence
from game.realtime.live.racer_states import RacerStates
from game.realtime.plumbing import metrics
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.load import load
from game.realtime.plumbing.notifier import Notifier
from game.realtime.plumbing.threads import in_database
from game.social import relations

# Rooms tick together, since code that has just run is several times faster than cold code.
TICK_SECONDS = 0.15
_SHORTEST_REST = 0.04
# In a large race, spectators get the standings at most this often. Watched boards go at each tick.
STANDINGS_SECONDS = 0.2
# An overloaded process sends a spectator no more often than this.
OVERLOADED_SECONDS = 1
# After this many sends, a tick yields to the event loop, so that moves do not wait.
_SENDS_PER_TURN = 6
_SLOW_FAN_OUT_SECONDS = 0.5


class LiveRoom:
    """Use `open` before anything else, and `close` after."""

    def __init__(
        self, facts: RoomFacts, games: LiveGames, presence: Presence, ticks: "StaleSet[LiveRoom]"
    ) -> None:
        self.facts = facts
        self._presence, self._ticks = presence, ticks
        self._viewers: set[Viewer] = set()
        self._racers = RacerStates(games, self.tick_soon)
        self._snapshots: dict[Seat | None, Snapshot] = {}
        self._last_snapshots = self._snapshots
        self._alarm: asyncio.TimerHandle | None = None
        self._reading = BackgroundJob(self._read, rest=0.05)
        self._counting = BackgroundJob(self._count, rest=0.05)

    async def open(self) -> None:
        await self._take(self.facts)

    async def close(self) -> None:
        self._cancel_alarm()
        self._counting.stop()
        self._presence.count(self.facts.race.pk, Headcount(), lobby=False)
        await self._reading.stopped()
        self._racers.release()

    def tick_soon(self) -> None:
        self._ticks.mark(self)

    def read_again(self) -> None:
        self._reading.trigger()

    @asynccontextmanager
    async def admit(self, viewer: Viewer) -> AsyncIterator[None]:
        await self._racers.prepare(RoomView.of(self.facts, viewer.player))
        self._viewers.add(viewer)
        self._counting.trigger()
        try:
            await viewer.send_whole(self.snapshot_for(viewer.player))
            yield
        finally:
            self._viewers.discard(viewer)
            self._counting.trigger()

    async def _read(self) -> None:
        facts = await in_database(_read_room, self.facts.race.code, self.facts)
        if facts and facts.race.revision != self.facts.race.revision:
            await self._close_non_members(facts)
            await self._take(facts)
            self.tick_soon()
            self._counting.trigger()

    async def _close_non_members(self, facts: RoomFacts) -> None:
        """Close the sockets of players who have left the club whose deal this is."""
        if facts.members is not None:
            for viewer in [one for one in self._viewers if one.session_player not in facts.members]:
                await viewer.close_as_not_found()

    async def _take(self, facts: RoomFacts) -> None:
        """Load every game and ghost that the facts name, and only then start using them."""
        await self._racers.gather(facts, shared=facts.processes != {self._presence.process})
        for player in {None, *(viewer.player for viewer in self._viewers)}:
            if player is None or facts.has_own_clocks:
                await self._racers.prepare(RoomView.of(facts, player))
        self.facts = facts

    def snapshot_for(self, player: int | None) -> Snapshot:
        """All viewers share one snapshot, except racers who are on a clock of their own."""
        attempt = self.facts.attempt_of(player)
        if attempt not in self._snapshots:
            view, now = RoomView.of(self.facts, player), timezone.now()
            before = self._last_snapshots.get(attempt)
            self._snapshots[attempt] = Snapshot(view, self._racers.states(view, now), now, before)
            self._wake_in(self._racers.seconds_to_next_change(view, now))
        return self._snapshots[attempt]

    def _wake_in(self, seconds: float | None) -> None:
        loop = asyncio.get_running_loop()
        if seconds is not None and not (self._alarm and self._alarm.when() < loop.time() + seconds):
            self._cancel_alarm()
            self._alarm = loop.call_later(seconds, self.tick_soon)

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None

    def advance(self, now: float) -> list[tuple[Viewer, Snapshot]]:
        """Take the next snapshots, and return the viewers who are to be sent theirs now."""
        self._last_snapshots, self._snapshots = self._snapshots, {}
        self._cancel_alarm()
        snapshots = [(viewer, self.snapshot_for(viewer.player)) for viewer in self._viewers]
        owed = [pair for pair in snapshots if not self._can_wait(*pair, now)]
        if len(owed) < len(self._viewers):
            self.tick_soon()
        return owed

    def _can_wait(self, viewer: Viewer, snapshot: Snapshot, now: float) -> bool:
        """Whether a spectator's update can be put off to a later tick. A racer's never is."""
        quiet_for = now - viewer.sent_at
        if viewer.subscription.racing or quiet_for >= OVERLOADED_SECONDS:
            return False
        large = len(snapshot.facts.seats) > MAX_WATCHED_BOARDS
        return load.overloaded or (
            large
            and quiet_for < STANDINGS_SECONDS
            and not snapshot.has_urgent_news(viewer.last_sent, viewer.subscription)
        )

    async def _count(self) -> None:
        race, seating = self.facts.race, self.facts.seating
        players = [viewer.player or 0 for viewer in self._viewers]
        seats = [seating[player].pk for player in players if player in seating]
        hosting = race.host_seen_at and any(v.session_player == race.host_id for v in self._viewers)
        aside = [UNSEATED_HOST] if hosting else []
        here = Headcount(frozenset(seats + aside), len(players) - len(seats))
        gathering = race.phase is Phase.LOBBY and race.format.shared_start
        self._presence.count(race.pk, here, lobby=gathering)
        if race.away_host_id and any(v.session_player == race.away_host_id for v in self._viewers):
            with suppress(Refused):
                await in_database(lobby.take_back_hosting, race.pk, race.away_host_id)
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

    def is_open_to_all(self, code: str) -> bool:
        """Whether the room is held here, and anyone who has its code may come in."""
        opening = self._opening.get(code)
        opened = opening and opening.done() and not opening.cancelled() and not opening.exception()
        return bool(opening and opened and opening.result().facts.members is None)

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
        for rooms in batches(self._open):
            revisions = dict(await in_database(_revisions, [room.facts.race.pk for room in rooms]))
            for room in rooms:
                if revisions.get(room.facts.race.pk, 0) > room.facts.race.revision:
                    room.read_again()

    async def _tick(self, rooms: list[LiveRoom]) -> None:
        began, owed = monotonic(), []
        try_each(self._open.intersection(rooms), lambda room: owed.extend(room.advance(began)))
        owed.sort(key=lambda pair: not pair[0].subscription.racing)  # racers first
        for sent, (viewer, snapshot) in enumerate(owed, start=1):
            await viewer.send_news(snapshot, began)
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
        # A change made while it opened is not missed: its first headcount causes another read.
        self._open.add(room)
        room.tick_soon()
        self._notifier.subscribe(race_topic(facts.race.pk), room.read_again)
        return room

    async def _close_room(self, opening: asyncio.Task[LiveRoom]) -> None:
        await asyncio.wait([opening])
        if not opening.cancelled() and not opening.exception():
            room = opening.result()
            self._open.remove(room)
            self._notifier.unsubscribe(race_topic(room.facts.race.pk), room.read_again)
            await room.close()


def _read_room(code: str, known: RoomFacts | None = None) -> RoomFacts | None:
    facts = read_room(code, known)
    if facts is None or not facts.chat:
        return facts
    return replace(facts, blocks=relations.blocked_among({int(one.speaker) for one in facts.chat}))


@prepared
def _revisions(pks: Collection[int]) -> QuerySet[Race, tuple[int, int]]:
    return Race.objects.filter(pk__in=pks).values_list("pk", F("version") + F("attendance_version"))
