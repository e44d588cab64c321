"""What the formats whose racers start together have in common."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import ClassVar

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game import advisory_locks
from game.changes import announce, game_topic
from game.engine.cards import RUNS_TO_WIN
from game.internals.prepared import prepared, prepared_update
from game.play import ending
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle, lobby, rating_conditions
from game.races.clock import Clock, milliseconds
from game.races.formats.base import Format, Search
from game.races.lifecycle import NEVER_AT_TABLE
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat, live_lobbies
from game.races.own_races import Stage
from game.races.terms import MIN_RACERS, minutes_text

LATEST_ARRIVAL = timedelta(seconds=30)  # after the start: whoever comes later is not rated
NO_SHOW = timedelta(seconds=10)  # after the start: nobody waits longer for a racer who never came
GRACE = timedelta(seconds=60)  # what the others have left once someone has won


def _unvisited_since(moment: datetime) -> QuerySet[Race]:
    return live_lobbies().filter(visited_at__lt=moment)


def _held_up_since(moment: datetime) -> QuerySet[Race]:
    """Races in which someone has finished, and all who have not have never opened their table."""
    seats = Seat.objects.filter(race=OuterRef("pk"), game__isnull=False)
    return Race.objects.filter(
        Exists(seats.filter(game__ended_at__isnull=False)),
        ~Exists(seats.filter(~NEVER_AT_TABLE, game__ended_at=None)),
        pk__in=Seat.objects.filter(awaited=True).values("race"),
        starts_at__lte=moment,
    )


class Live(Format):
    """One countdown and one clock for all. The first win leaves the others a minute."""

    shared_start = True
    searches: ClassVar[tuple[Search, ...]] = (
        Search(lifecycle.ROOM_LIFETIME, _unvisited_since),
        Search(NO_SHOW, _held_up_since),
    )
    title = gettext_lazy("Your room")
    icon = "flag"
    invitation = gettext_lazy("Join the race")

    def game_mode(self, race: Race) -> str:
        return Game.Mode.RACE if race.goal == RUNS_TO_WIN else Game.Mode.SPRINT

    def expire_if_deserted(self, race: Race, *, anyone_left: bool) -> bool:
        now = timezone.now()
        if not anyone_left or race.visited_at < now - lifecycle.ROOM_LIFETIME:
            race.ended_at = now
        return race.ended_at is not None

    def note_presence(self, race: Race, came: Collection[int], went: Collection[int]) -> None:
        if race.starts_at is None:
            now = timezone.now()
            attendance.note_seen(race, came, now)
            attendance.note_seen(race, went, now - attendance.JUST_SEEN)

    def start(self, race: Race, player_pk: int) -> None:
        lobby.require_host(race, player_pk)
        lobby.require_lobby(race)
        self.count_down(race, rating_conditions.seats_with_players(race.pk))

    def count_down(self, race: Race, seats: list[Seat]) -> None:
        if len(seats) < MIN_RACERS:
            raise Refused(ErrorCode.TOO_FEW_RACERS, f"a race needs {MIN_RACERS} racers")
        if race.rated:
            self._require_consent(race, [seat for seat in seats if seat.player_id != race.host_id])
        race.starts_at = lifecycle.after_countdown()
        race.deadline = race.starts_at + race.time_limit
        race.gathers_until = None
        # Settled now, or a guest could sign in to keep a win and stay a guest to drop a loss.
        race.unrated_by = rating_conditions.unrated_by(race, seats)
        lifecycle.deal_in(race, [seat for seat in seats if seat.ghost_id is None], race.starts_at)

    def is_ready(self, seat: Seat) -> bool:
        return seat.ready

    def _require_consent(self, race: Race, rivals: list[Seat]) -> None:
        """Nobody's rating is put at stake unless they are here and have agreed."""
        if not all(map(self.is_ready, rivals)) or attendance.missing(race, rivals):
            raise Refused(
                ErrorCode.NOT_READY, "a rated race starts once everyone is here and ready"
            )
        advisory_locks.lock(advisory_locks.RATED_STARTS)  # or two races could take the same player
        if rating_conditions.rated_games_under_way().filter(player__seats__race=race).exists():
            raise Refused(ErrorCode.ALREADY_RACING, "a player is in one rated race at a time")

    def table_opened(self, seat: Seat, game: Game) -> None:
        if len(_dealt_seats(seat.race_id)) > 1:
            # A sleeping phone can pass for present at the start, so lateness is judged here too.
            late = not game.assisted and timezone.now() > game.started_at + LATEST_ARRIVAL
            note_table_open(seat.pk, late)
            return
        with changing(seat.race_id) as race:  # against ghosts alone, the clock waits for the table
            if start := lifecycle.start_clock_now(race, seat):
                race.starts_at, race.deadline = start, start + race.time_limit

    def game_ended(self, race: Race, unfinished: Collection[int], won_at: datetime | None) -> None:
        if not unfinished or _only_no_shows_remain(race):
            time_out(race, unfinished)
        elif won_at:
            bring_forward(race, won_at + GRACE, unfinished)

    def is_due(self, race: Race) -> bool:
        return race.starts_at is None or race.is_overdue or _only_no_shows_remain(race)

    def move_on(self, race: Race) -> None:
        if race.starts_at is None:
            self.gather(race)
        elif self.is_due(race):
            time_out(race, lock_unfinished_games(race.pk))

    def close(self, race: Race) -> None:
        if race.phase is Phase.LOBBY:
            race.ended_at = timezone.now()

    def clock(self, race: Race, seat: Seat | None = None) -> Clock:
        start, deadline = race.starts_at, race.deadline
        length_ms = milliseconds(deadline - start) if start and deadline else 0
        return Clock(start, deadline, race.ended_at, length_ms)

    def may_know_hidden_cards(self, race: Race, player_pk: int) -> bool:
        racing = race.seats.filter(player=player_pk, game__ended_at=None)
        return race.phase in (Phase.COUNTDOWN, Phase.RACING) and not racing.exists()

    def stage(self, race: Race, seat: Seat | None, *, hosting: bool) -> Stage:
        if race.starts_at is None:
            return Stage.LOBBY
        playing = not (seat.game and seat.game.ended_at) if seat else hosting
        return Stage.RUNNING if playing and not race.ended_at else Stage.NEXT_ROUND

    def timing_text(self, race: Race) -> str:
        return minutes_text(race.time_limit)


def bring_forward(race: Race, deadline: datetime, unfinished_games: Collection[int]) -> None:
    race.deadline = min(race.deadline or deadline, deadline)
    Game.objects.filter(pk__in=unfinished_games).update(deadline=race.deadline)
    for game_pk in unfinished_games:
        announce(game_topic(game_pk))


def time_out(race: Race, unfinished_games: Iterable[int]) -> None:
    for game_pk in unfinished_games:
        ending.end(game_pk, Game.Outcome.TIMED_OUT)
    if race.changes_ratings:
        gone = race.seats.exclude(pk__in=attendance.count(race).seats)
        gone.filter(NEVER_AT_TABLE).update(absent=True)
    lifecycle.finish(race)


def _only_no_shows_remain(race: Race) -> bool:
    """Whether all who have yet to finish never came to their table, and are not in the room."""
    no_shows = _no_shows(race.pk, timezone.now() - NO_SHOW)
    return bool(no_shows) and attendance.count(race).seats.isdisjoint(no_shows)


@prepared
def _no_shows(race_pk: int, started_by: datetime) -> QuerySet[Seat, int]:
    race = _held_up_since(started_by).filter(pk=race_pk)
    return Seat.objects.filter(race__in=race, game__ended_at=None, awaited=True).values_list(
        "pk", flat=True
    )


@prepared_update
def note_table_open(seat_pk: int, late: bool) -> tuple[QuerySet[Seat], dict[str, object]]:
    return Seat.objects.filter(pk=seat_pk, awaited=True), {"awaited": False, "absent": late}


@prepared
def _dealt_seats(race_pk: int) -> QuerySet[Seat, int]:
    return Seat.objects.filter(race=race_pk, game__isnull=False).values_list("pk", flat=True)
