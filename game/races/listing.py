"""What there is to join and to watch. Unlisted rooms are never here."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.utils import timezone

from game.accounts.models import NAMING_COLUMNS
from game.internals.prepared import prepared
from game.play import log, modes
from game.play.models import Game
from game.preferences.choices import LISTED
from game.races.formats.base import having
from game.races.models import Race, Seat

# A room that nobody has been in for this long is not worth joining.
_QUIET_ROOM = timedelta(minutes=1)
_QUIET_GAME = timedelta(minutes=1)
_MOVES_WORTH_WATCHING = 5
_NEWEST_GAMES = 500
_LONGEST_LIST = 20
_PLAYER = [f"player__{name}" for name in NAMING_COLUMNS]
# The columns that it takes to name a seat.
NAMES = ("race", "nickname", "ghost__bot", *_PLAYER, *(f"ghost__{name}" for name in _PLAYER))


class LiveSolo(NamedTuple):
    game: Game
    moves: int


def listing_stamp() -> Any:
    """A cache key for lists of races. It changes when a public race opens, changes or ends."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*), SUM(version), (SELECT MAX(id) FROM races_race)"
            " FROM races_race WHERE ended_at IS NULL AND public"
        )
        return cursor.fetchone()


def open_rooms(limit: int) -> list[Race]:
    return _with_racers(_open(timezone.now() - _QUIET_ROOM)[:limit])


def live_races(limit: int) -> list[Race]:
    return _with_racers(_live(timezone.now())[:limit])


def recent_races(limit: int) -> list[Race]:
    latest = _with_racers(_finished()[:limit])
    return sorted(latest, key=attrgetter("ended_at"), reverse=True)


def unfinished_public_races() -> QuerySet[Race]:
    """Newest first, with their seats. Queues are left out until they start."""
    listed = Q(starts_at=None) & having(is_queue=False) | _under_way(timezone.now())
    found = Race.objects.filter(listed, public=True, ended_at=None)
    seats = Seat.objects.select_related("player", "ghost__player").only(*NAMES)
    found = found.select_related("deal").defer("deal__solution")
    return found.prefetch_related(Prefetch("seats", seats)).order_by("-pk")


def waiting_for_quick_race() -> Counter[int]:
    """How many players wait, for each number of suits."""
    return Counter(_queued_suits())


def live_solo_games(limit: int) -> list[LiveSolo]:
    """Solo games with five moves or more that moved in the last minute, longest first."""
    since = timezone.now() - _QUIET_GAME
    lively = Counter(
        {
            pk: seq
            for pk, started_at, time_away, seq, at_ms in _newest_solos()
            if seq and seq >= _MOVES_WORTH_WATCHING
            if started_at + time_away + timedelta(milliseconds=at_ms) > since
        }
    ).most_common(limit)
    games = log.games().in_bulk([pk for pk, _ in lively]) if lively else {}
    return [LiveSolo(games[pk], moves) for pk, moves in lively if pk in games]


def _with_racers(races: list[Race]) -> list[Any]:
    """Sets each race's `racers` to its seats, loaded with their names only."""
    seats = defaultdict(list)
    for seat in _seats([race.pk for race in races]) if races else ():
        seats[seat.race_id].append(seat)
    for race in races:
        vars(race)["racers"] = seats[race.pk]
    return races


def races(**facts: object) -> QuerySet[Any]:
    """With only the columns that a list shows."""
    terms = ("format_name", "rated", "time_limit", "goal", "deal__suits")
    times = ("starts_at", "deadline", "closes_at", "ended_at")
    shown = ("code", "host", "round", "match__rounds", "match__last_round", *terms, *times)
    return Race.objects.filter(**facts).select_related("deal", "match").only(*shown)


def _biggest_first(wanted: Q) -> QuerySet[Any]:
    listed: QuerySet[Any] = races(public=True, ended_at=None).alias(taken=Count("seats"))
    return listed.filter(wanted).order_by("-taken", "-pk")


def _under_way(now: datetime) -> Q:
    return Q(starts_at__isnull=False, deadline__gt=now)


@prepared
def _open(since: datetime) -> QuerySet[Race]:
    lively = Q(deadline=None, visited_at__gt=since) | Q(closes_at__gt=since)
    rooms = _biggest_first(lively & having(is_queue=False))
    return rooms.filter(taken__lt=F("capacity"))[:_LONGEST_LIST]


@prepared
def _live(now: datetime) -> QuerySet[Race]:
    return _biggest_first(_under_way(now))[:_LONGEST_LIST]


@prepared
def _finished() -> QuerySet[Race]:
    finished = races(public=True, starts_at__isnull=False, ended_at__isnull=False)
    return finished.order_by("-pk")[:_LONGEST_LIST]


@prepared
def _seats(races: list[int]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(race__in=races).select_related("player", "ghost__player")
    return seats.only(*NAMES).order_by("place", "pk")


@prepared
def named_seats(races: list[int]) -> QuerySet[Seat]:
    """In the order in which they were taken, with when each one's game ended and no result."""
    seats = Seat.objects.filter(race__in=races).select_related("player", "game", "ghost__player")
    return seats.only(*NAMES, "game__ended_at")


@prepared
def _queued_suits() -> QuerySet[Seat, int]:
    seats = Seat.objects.filter(race__deadline=None, race__ended_at=None)
    seats = seats.filter(having("race__", is_queue=True))
    return seats.values_list("race__deal__suits", flat=True)


@prepared
def _newest_solos() -> QuerySet[Game, tuple[Any, ...]]:
    games = Game.objects.filter(mode__in=modes.where(open_to_all=True), ended_at=None)
    games = games.filter(LISTED).order_by("-pk")
    latest = map(log.last_entry, ("seq", "at_ms"))
    return games.values_list("pk", "started_at", "time_away", *latest)[:_NEWEST_GAMES]
