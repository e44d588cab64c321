"""Any-time races: open for days, in which each racer has one attempt, on their own clock.

The race stays a lobby until it closes. Its `deadline` is the next time that it needs attention:
the end of an attempt under way, or else `closes_at`.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User
from game.internals.prepared import prepared
from game.notices.phrases import time_left_text
from game.play import ending
from game.play.models import Game
from game.races import attendance, lifecycle, lobby
from game.races.clock import Clock, milliseconds
from game.races.formats.base import Format
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat, seats_in
from game.races.own_races import Stage


class AnyTime(Format):
    name = "anytime"
    shared_start = False
    most_open = 10
    title = gettext_lazy("Any-time race")
    icon = "clock"
    invitation = gettext_lazy("Race when you like")

    def game_mode(self, race: Race) -> str:
        return Game.Mode.ANYTIME

    def open(self, race: Race) -> None:
        race.closes_at = race.closes_at or race.created_at + timedelta(days=race.days or 0)
        race.deadline = race.closes_at

    def gather(self, race: Race) -> None:
        if race.host_id or seats_in(race.pk):
            self.move_on(race)
        else:
            race.ended_at = timezone.now()

    def note_presence(self, race: Race, came: Collection[int], went: Collection[int]) -> None:
        """Whatever happened while a player had the page open is no news to them."""
        attendance.note_seen(race, {*came, *went}, timezone.now())

    def host_left(self, race: Race) -> None:
        """Nobody need be in the room, so whoever has sat longest takes over."""
        others = race.seats.filter(player__is_active=True).exclude(player=race.host_id)
        race.host_id, race.host_seen_at = others.values_list("player_id", flat=True).first(), None

    def start(self, race: Race, player_pk: int) -> None:
        lobby.require_open(race)
        seat = lobby.unstarted(lobby.seat_of(race, player_pk))
        lifecycle.deal_in(race, [seat], lifecycle.after_countdown())
        _update_deadline(race)

    def table_opened(self, seat: Seat, game: Game) -> None:
        with changing(seat.race_id) as race:
            if lifecycle.start_clock_now(race, seat):
                _update_deadline(race)

    def game_ended(self, race: Race, unfinished: Collection[int], won_at: datetime | None) -> None:
        self.move_on(race)

    def move_on(self, race: Race) -> None:
        if _update_deadline(race):
            race.starts_at, race.closes_at = race.created_at, race.deadline
            # An attempt that went on past the closing date ends the race later than that.
            last_end = race.seats.aggregate(last=Max("game__ended_at"))["last"]
            race.deadline = max(filter(None, (race.closes_at, last_end)))
            lifecycle.finish(race)

    def close(self, race: Race) -> None:
        if race.closes_at and not race.ended_at:
            race.closes_at = min(race.closes_at, timezone.now())
            self.move_on(race)

    def clock(self, race: Race, seat: Seat | None = None) -> Clock:
        length_ms = milliseconds(race.time_limit)
        if race.ended_at:
            return Clock(race.starts_at, race.deadline, race.ended_at, length_ms)
        if seat and seat.game:
            return Clock(seat.game.started_at, seat.game.deadline, None, length_ms)
        return Clock()

    def may_know_hidden_cards(self, race: Race, player_pk: int) -> bool:
        started = race.seats.filter(player=player_pk, game__isnull=False)
        return race.ended_at is None and started.exists()

    def may_replay(self, race: Race, viewer: int | None) -> bool:
        finished = race.seats.filter(player=viewer, game__ended_at__isnull=False)
        return super().may_replay(race, viewer) or (viewer is not None and finished.exists())

    def visit(self, race: Race, player: User) -> None:
        race.seats.filter(player=player).update(seen_at=timezone.now())  # which clears its news

    def stage(self, race: Race, seat: Seat | None, *, hosting: bool) -> Stage:
        if seat and seat.game:
            return Stage.FOLLOWING if seat.game.ended_at else Stage.RUNNING
        return Stage.TO_RUN if seat and _time_left(race) else Stage.FOLLOWING

    def timing_text(self, race: Race) -> str:
        if not (race.closes_at and _time_left(race)):
            return str(self.title)
        return gettext("Any time, closes in %(time)s") % {"time": time_left_text(race.closes_at)}


def _time_left(race: Race) -> timedelta:
    """How long is left in which to start an attempt."""
    left = race.closes_at - timezone.now() if race.closes_at and not race.ended_at else timedelta()
    return max(left, timedelta())


def _update_deadline(race: Race) -> bool:
    """End the attempts that are out of time. Returns whether the race should now close."""
    now, deadlines = timezone.now(), []
    for game_pk, deadline in _deadlines(lock_unfinished_games(race.pk)):
        if deadline and deadline > now:
            deadlines.append(deadline)
        else:
            ending.end(game_pk, Game.Outcome.TIMED_OUT)
    race.deadline = min(deadlines, default=race.closes_at or now)
    if not deadlines and race.seats.exclude(game=None, ghost=None).count() >= race.capacity:
        race.deadline = min(race.deadline, now)
    return race.deadline <= now


@prepared
def _deadlines(game_pks: Collection[int]) -> QuerySet[Game, tuple[int, datetime | None]]:
    return Game.objects.filter(pk__in=game_pks).values_list("pk", "deadline")
