"""Where each racer of a room stands, from one point of view and at one time."""

from collections.abc import Callable
from datetime import datetime

from game.play.state import LogState
from game.protocol.play import Status
from game.races.models import Seat
from game.races.placing import Ghost, Timeline
from game.races.rooms import RoomFacts
from game.realtime.live.games import LiveGame, LiveGames
from game.realtime.plumbing.threads import in_database


class Field:
    """Holds a room's games and ghosts, by seat, and calls `on_move` when a game changes."""

    def __init__(self, games: LiveGames, on_move: Callable[[], None]) -> None:
        self._games, self._on_move = games, on_move
        self._live: dict[int, LiveGame] = {}
        # The ghosts, and in an any-time race the runs that someone may be racing against.
        self._timelines: dict[int, Timeline] = {}

    async def gather(self, facts: RoomFacts, *, shared: bool) -> None:
        """Have at hand all that these facts name. `shared` if another process has the room too."""
        running = facts.staggered and any(s.game and not s.game.ended_at for s in facts.seats)
        games = {seat.pk: seat.game_id for seat in facts.seats if seat.game_id}
        observed = await self._games.observe(games.values(), self._on_move)
        self._live = dict(zip(games, observed, strict=True))
        for seat in facts.seats:
            game = seat.ghost or (seat.game if running else None)
            if game and seat.pk not in self._timelines:
                self._timelines[seat.pk] = await in_database(
                    Ghost if seat.ghost else Timeline, game
                )
        for live in observed:
            live.share(shared)
        ended = (self._live[s.pk].played.game for s in facts.seats if s.game and s.game.ended_at)
        if behind := [game.pk for game in ended if game.ended_at is None]:
            # A result must not be shown beside a board that is a move behind.
            await self._games.refresh(behind)

    def release(self) -> None:
        for live in self._live.values():
            live.share(True)
            self._games.release(live, self._on_move)

    def states(self, facts: RoomFacts, now: datetime) -> dict[int, LogState]:
        if facts.race.starts_at is None:
            return {}
        clock_ms = _clock_ms(facts, now)
        shown = (seat for seat in facts.seats if _is_shown(seat, facts, now))
        return {seat.pk: self._state(seat, facts, clock_ms) for seat in shown}

    def _state(self, seat: Seat, facts: RoomFacts, clock_ms: int) -> LogState:
        if seat.ghost_id:
            return self._timelines[seat.pk].at(clock_ms)
        game, state = self._live[seat.pk].played
        if facts.runner is None:
            return state
        if seat == facts.runner or facts.after_own_run:
            timed_out = game.ended_at and not state.over
            return state._replace(status=Status.TIMED_OUT) if timed_out else state
        self._timelines[seat.pk].extend(state)
        return self._timelines[seat.pk].at(clock_ms)

    def seconds_until_time_tells(self, facts: RoomFacts, now: datetime) -> float | None:
        """The countdown ends, or a ghost or an earlier run moves."""
        race = facts.race
        if race.starts_at is None or race.ended_at or facts.after_own_run:
            return None
        if now < race.starts_at:
            return (race.starts_at - now).total_seconds()
        clock_ms = race.clock_ms(now)
        coming = filter(None, (timeline.next_ms(clock_ms) for timeline in self._timelines.values()))
        return min(((at_ms - clock_ms) / 1000 for at_ms in coming), default=None)


def _is_shown(seat: Seat, facts: RoomFacts, now: datetime) -> bool:
    """In an any-time race, a rival appears once their own countdown is over."""
    if seat.game and facts.runner and seat != facts.runner:
        return seat.game.started_at <= now
    return seat.started


def _clock_ms(facts: RoomFacts, now: datetime) -> int:
    race = facts.race
    return race.clock_ms(race.deadline if facts.after_own_run and race.deadline else now)
