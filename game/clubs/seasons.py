"""A season is a month of a club's deals, scored like the rounds of a match.

Its table is stored whenever a deal closes, so reading it costs the same however much was played.
"""

from collections.abc import Iterable
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, TruncMonth

from game.clubs.models import Club, ClubDeal, Member, SeasonRow
from game.protocol.races import TieBreak
from game.races import points
from game.races.models import WINNING, Seat
from game.races.placing import shared_places


def store_table(club: Club, month: date) -> None:
    """Store a month's table, for members and for anyone already on it. Lock the club first."""
    stored = club.season_rows.filter(month=month)
    listed = stored.exclude(player=None)
    counted = {
        *listed.values_list("player", flat=True),
        *club.members.values_list("player", flat=True),
    }
    following = (month + timedelta(days=31)).replace(day=1)
    deals = club.deals.filter(last_day__gte=month, last_day__lt=following)
    finishes = (
        Seat.objects.filter(race__in=deals.values("race"), place__isnull=False)
        .annotate(first=ExpressionWrapper(WINNING, BooleanField()))
        .order_by("race_id")
        .values_list("player", "race", "place", "points", "first")
    )
    tallies = points.tally((player, points.Finish._make(rest)) for player, *rest in finishes)
    rows = [
        SeasonRow(club=club, month=month, player_id=player, **tally._asdict())
        for player, tally in tallies.items()
        if player in counted
    ]
    rows += stored.filter(player=None)  # a deleted account has no seats left to count
    for index, place in shared_places({n: row.tally.rank for n, row in enumerate(rows)}).items():
        rows[index].pk, rows[index].place = None, place
    stored.delete()
    SeasonRow.objects.bulk_create(rows)


def open_months(club: Club) -> list[date]:
    """The current month, and any earlier month whose last deal is still being played."""
    return sorted({club.current_month, *_months_with_open_deal(club)})


def _months_with_open_deal(club: Club) -> QuerySet[Any]:
    unfinished = ClubDeal.objects.filter(club=club, race__ended_at=None)
    return unfinished.values_list(TruncMonth("last_day"), flat=True)


def store_tables(club: Club, months: list[date], *, without: int | None = None) -> None:
    """Call when a member joins, or leaves (`without`). Finished seasons keep former members."""
    club.season_rows.filter(month__in=months, player__in=[without]).delete()
    for month in months:
        store_table(club, month)


def table(club: Club, month: date) -> QuerySet[Any]:
    """Leader first. A row has its player's `nickname`, and their `member` key unless they left."""
    return _rows_with_names(club).filter(month=month).order_by("place", "player")


def top_and_own(club: Club, player_pk: int, length: int) -> list[Any]:
    """The first rows of the current season, and the player's row if it is further down."""
    rows = table(club, club.current_month)
    scores = rows.values("points")
    # To explain ties, also read the hidden rows that are level on points with a shown one.
    level = Q(points__in=scores[:length]) | Q(points__in=scores.filter(player=player_pk))
    read = enumerate(with_ties(rows.filter(level)))
    return [row for index, row in read if index < length or row.player_id == player_pk]


class Tie(NamedTuple):
    """How a row compares with the others that have the same points."""

    decided_by: TieBreak | None  # None if they all share one place
    ahead: bool


def with_ties(rows: Iterable[Any]) -> list[Any]:
    """Sets each row's `tie`, which is None if no other row has the same points."""
    ranked = list(rows)
    for _, group in groupby(ranked, lambda row: row.points):
        level = list(group)
        for row in level:
            row.tie = _tie_of(row, level) if len(level) > 1 else None
    return ranked


def _tie_of(row: SeasonRow, level: list[SeasonRow]) -> Tie:
    """Compares the row with the nearest better one or, if there is none, the nearest worse."""
    if above := [other for other in level if other.place < row.place]:
        return Tie(points.tie_break(above[-1].tally, row.tally), ahead=False)
    below = next((other for other in level if other.place > row.place), row)
    return Tie(points.tie_break(row.tally, below.tally), ahead=True)


def champions(club: Club) -> QuerySet[Any]:
    """The winners of past months, latest first. A month has none until its last deal closes."""
    firsts = _rows_with_names(club).filter(place=1, points__gt=0, month__lt=club.current_month)
    return firsts.exclude(month__in=_months_with_open_deal(club)).order_by("-month", "player")


def _rows_with_names(club: Club) -> QuerySet[Any]:
    member = Member.objects.filter(club=club, player=OuterRef("player")).order_by()
    rows = SeasonRow.objects.filter(club=club).select_related("player")
    # A guest who has left keeps the nickname of their last seat in the club's deals.
    seats = Seat.objects.filter(player=OuterRef("player"), race__club_deal__club=club)
    last_seat = seats.order_by("-pk").values("nickname")[:1]
    return rows.annotate(
        member=Subquery(member.values("pk")),
        nickname=Coalesce(Subquery(member.values("nickname")), Subquery(last_seat), Value("")),
    )
