"""What there is to join and to watch. Unlisted rooms are never here."""

from collections import Counter
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, F, OuterRef, Prefetch, QuerySet, Subquery
from django.utils import timezone

from game.accounts.models import User
from game.play import log, modes
from game.play.models import Entry, Game
from game.prepared import prepared
from game.races.models import Race, Seat

# A room that nobody has been in for this long is not worth joining.
_QUIET_ROOM = timedelta(minutes=1)
_QUIET_GAME = timedelta(minutes=1)
_MOVES_WORTH_WATCHING = 5
_NEWEST_GAMES = 500


class LiveSolo(NamedTuple):
    game: Game
    moves: int


def listing_stamp() -> Any:
    """Differs once a listed race has opened, changed or ended. Lists are cached under it."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT COUNT(*), SUM(version), (SELECT MAX(id) FROM races_race)"
            " FROM races_race WHERE ended_at IS NULL AND (public OR quick)"
        )
        return cursor.fetchone()


def open_rooms(limit: int) -> list[Race]:
    """Fullest first."""
    rooms = _public().filter(
        quick=False, deadline=None, ended_at=None, visited_at__gt=timezone.now() - _QUIET_ROOM
    )
    return list(rooms.filter(taken__lt=F("capacity")).order_by("-taken", "-pk")[:limit])


def live_races(limit: int) -> list[Race]:
    """Biggest first."""
    races = _public().filter(ended_at=None, deadline__gt=timezone.now())
    return list(races.order_by("-taken", "-pk")[:limit])


def recent_races(limit: int) -> list[Race]:
    finished = Race.objects.filter(public=True, starts_at__isnull=False, ended_at__isnull=False)
    latest = list(finished.order_by("-pk").values_list("pk", flat=True)[:limit])
    return list(_public().filter(pk__in=latest).order_by("-ended_at"))


def waiting_for_quick_race() -> Counter[int]:
    """How many players wait, for each number of suits."""
    seats = Seat.objects.filter(race__quick=True, race__deadline=None, race__ended_at=None)
    return Counter(seats.values_list("race__deal__suits", flat=True))


def races_awaiting(player: User | None) -> list[Race]:
    """The races that the player has cards in, and then the rooms that they sit in."""
    if not (player and (keys := _seated_in(player.pk))):
        return []
    races = _with_seats(Race.objects.filter(pk__in=keys))
    return list(races.order_by(F("starts_at").desc(nulls_last=True), "-pk"))


def live_solo_games(limit: int) -> list[LiveSolo]:
    """Solo games that are well begun and still moving, longest first."""
    last = Entry.objects.filter(game=OuterRef("pk")).order_by("-seq")
    newest = (
        Game.objects.filter(mode__in=modes.where(open_to_all=True))
        .filter(ended_at=None, player__is_active=True)
        .order_by("-pk")
        .values_list(
            *("pk", "started_at", "time_away"),
            *(Subquery(last.values(column)[:1]) for column in ("seq", "at_ms")),
        )
    )
    since = timezone.now() - _QUIET_GAME
    lively = Counter(
        {
            pk: seq
            for pk, started_at, time_away, seq, at_ms in newest[:_NEWEST_GAMES]
            if seq and seq >= _MOVES_WORTH_WATCHING
            if started_at + time_away + timedelta(milliseconds=at_ms) > since
        }
    ).most_common(limit)
    games = log.games().in_bulk([pk for pk, _ in lively])
    return [LiveSolo(games[pk], moves) for pk, moves in lively if pk in games]


@prepared
def _seated_in(player: int) -> QuerySet[Seat, int]:
    seats = Seat.objects.filter(player=player, race__ended_at=None, game__ended_at=None)
    return seats.values_list("race", flat=True)


def _public() -> QuerySet[Any]:
    return _with_seats(Race.objects.filter(public=True))


def _with_seats(races: QuerySet[Race]) -> QuerySet[Any]:
    """With the number of those as `taken`."""
    seats = Seat.objects.select_related("player", "ghost__player").order_by("place", "pk")
    return (
        races.select_related("deal")
        .annotate(taken=Count("seats"))
        .prefetch_related(Prefetch("seats", seats))
    )
