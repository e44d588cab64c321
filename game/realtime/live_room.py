"""A race that someone is connected to: it follows the database and ticks to its sockets."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from django.utils import timezone

from game.protocol.errors import Refused
from game.protocol.races import Phase
from game.races import attendance, lobby
from game.races.placing import Ghost
from game.races.rooms import RoomFacts, read_room_if_changed
from game.realtime import metrics
from game.realtime.broadcast import Broadcast
from game.realtime.chores import Chore
from game.realtime.live_game import LiveGame
from game.realtime.live_games import LiveGames
from game.realtime.threads import in_database
from game.realtime.viewer import Viewer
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
        self._ticking = Chore(self._tick, rest=_SHORTEST_REST)
        self._reading = Chore(self._read, rest=0.05)
        self._counting = Chore(self._report, rest=0.5, every=attendance.HEARTBEAT.seconds)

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
