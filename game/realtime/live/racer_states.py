"""Where each racer of a room stands, from one point of view and at one time."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from math import inf

from django.utils import timezone

from game.play import log
from game.play.state import LogState
from game.protocol.play import Status
from game.races.models import Seat
from game.races.room_view import RoomView
from game.races.rooms import RoomFacts
from game.races.timelines import Ghost, Timeline
from game.realtime.live.games import LiveGame, LiveGames
from game.realtime.plumbing.threads import in_database

# After this many entries, a replay yields to the event loop, so that moves do not wait.
_ENTRIES_PER_TURN = 100


class RacerStates:
    """Holds a room's games and ghosts, by seat, and calls `on_move` when a game changes."""

    def __init__(self, games: LiveGames, on_move: Callable[[], None]) -> None:
        self._games, self._on_move = games, on_move
        # In an open any-time race, only the runs that were under way when they were first seen.
        self._live: dict[int, LiveGame] = {}
        # The ghosts, and every run of an open any-time race.
        self._timelines: dict[int, Timeline] = {}

    async def gather(self, facts: RoomFacts, *, shared: bool) -> None:
        """Load the room's games and ghosts. `shared` is true if another process has it open."""
        games = {
            seat.pk: seat.game.pk
            for seat in facts.seats
            if seat.game
            and (seat.pk in self._live or not (facts.has_own_clocks and seat.game.ended_at))
        }
        observed = await self._games.observe(games.values(), self._on_move)
        self._live |= dict(zip(games, observed, strict=True))
        timed = (seat for seat in facts.seats if seat.ghost or (facts.has_own_clocks and seat.game))
        if new := [seat for seat in timed if seat.pk not in self._timelines]:
            self._timelines |= await in_database(_read_timelines, new, facts.race.delayed)
        for live in observed:
            live.share(shared)
        ended = (s.pk for s in facts.seats if s.pk in games and s.game and s.game.ended_at)
        held = (self._live[seat].current.game for seat in ended)
        if behind := [game.pk for game in held if game.ended_at is None]:
            # A result must not be shown beside a board that is a move behind.
            await self._games.refresh(behind)

    async def prepare(self, view: RoomView) -> None:
        """Replay ahead in short steps, so that `states` does not block the event loop."""
        if view.clock.starts_at is None:
            return
        clock_ms, entries = self._clock_ms(view, timezone.now()), 0
        for timeline in list(self._timelines.values()):
            while replayed := timeline.replay_to(clock_ms, _ENTRIES_PER_TURN):
                entries += replayed
                if entries >= _ENTRIES_PER_TURN:
                    entries = 0
                    await asyncio.sleep(0)

    def release(self) -> None:
        for live in set(self._live.values()):
            live.share(True)
            self._games.release(live, self._on_move)
        del self._on_move  # it refers to the room, which can now be freed at once with its games

    def states(self, view: RoomView, now: datetime) -> dict[int, LogState]:
        if view.clock.starts_at is None:
            return {}
        clock_ms = self._clock_ms(view, now)
        shown = (seat for seat in view.facts.seats if _is_shown(seat, view, now))
        return {seat.pk: self._state(seat, view, clock_ms) for seat in shown}

    def _state(self, seat: Seat, view: RoomView, clock_ms: int) -> LogState:
        if seat.ghost_id:
            return self._timelines[seat.pk].at(clock_ms)
        if view.attempt is None:
            return self._live[seat.pk].current.state
        live, timeline = self._live.get(seat.pk), self._timelines[seat.pk]
        if view.attempt_is_over or seat.pk == view.attempt.pk:
            state = live.current.state if live else timeline.at(inf)
            timed_out = (live is None or live.current.game.ended_at) and not state.over
            return state._replace(status=Status.TIMED_OUT) if timed_out else state
        if live:
            timeline.extend(live.current.state)
        return timeline.at(clock_ms)

    def seconds_to_next_change(self, view: RoomView, now: datetime) -> float | None:
        """Until the countdown ends, or a ghost or an earlier attempt moves."""
        clock = view.clock
        if clock.starts_at is None or clock.ended_at or view.attempt_is_over:
            return None
        if now < clock.starts_at:
            return (clock.starts_at - now).total_seconds()
        if self._clock_awaits_table(view):
            return None
        clock_ms = clock.ms_at(now)
        coming = filter(None, (timeline.next_ms(clock_ms) for timeline in self._timelines.values()))
        return min(((at_ms - clock_ms) / 1000 for at_ms in coming), default=None)

    def _clock_ms(self, view: RoomView, now: datetime) -> int:
        if view.attempt_is_over:
            return view.clock.length_ms
        return 0 if self._clock_awaits_table(view) else view.clock.ms_at(now)

    def _clock_awaits_table(self, view: RoomView) -> bool:
        """An attempt's clock starts when its table opens. Until then, its rivals stand still."""
        own = view.attempt
        return bool(own and own.awaited and not self._live[own.pk].current.state.seq)


def _read_timelines(seats: list[Seat], delayed: bool) -> dict[int, Timeline]:
    games = {seat: game for seat in seats if (game := seat.ghost or seat.game)}
    return {
        seat.pk: (Ghost if seat.ghost else Timeline)(stored, delayed=delayed)
        for seat, stored in zip(games, log.read(games.values()), strict=True)
    }


def _is_shown(seat: Seat, view: RoomView, now: datetime) -> bool:
    """In an any-time race, a rival appears once their own countdown is over."""
    if seat.game and view.attempt and seat.pk != view.attempt.pk:
        return seat.game.started_at <= now
    return seat.started
