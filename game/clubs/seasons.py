"""A season is a month of a club's deals, added up and ranked as a match's rounds are.

Its rows are stored whenever a deal closes, so reading it costs the same however much was played.
"""

from datetime import date, timedelta
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery

from game.clubs.models import Club, Member, SeasonRow
from game.races import points
from game.races.models import WINNING, Seat
from game.races.placing import shared_places


def count(club: Club, month: date) -> None:
    """From the seats of members, and of those on its table already. Lock the club first."""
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


def recount_present(club: Club, *, without: int | None = None) -> None:
    """After someone came or went. Seasons that have ended keep those who have left."""
    club.season_rows.filter(month__gte=club.present_month, player__in=[without]).delete()
    count(club, club.present_month)


def table(club: Club, month: date) -> QuerySet[Any]:
    """Leader first. Unless its player has left, a row has their `member` key and `nickname`."""
    return _named(club).filter(month=month).order_by("place", "player")


def top_and_own(club: Club, player_pk: int, length: int) -> list[Any]:
    """The head of the present season's table, and the player's row if it is further down."""
    rows = table(club, club.present_month)
    shown = Q(pk__in=rows.values("pk")[:length]) | Q(player=player_pk)
    return list(rows.filter(shown))


def champions(club: Club) -> QuerySet[Any]:
    """Latest first."""
    firsts = _named(club).filter(place=1, points__gt=0, month__lt=club.present_month)
    return firsts.order_by("-month", "player")


def _named(club: Club) -> QuerySet[Any]:
    member = Member.objects.filter(club=club, player=OuterRef("player")).order_by()
    rows = SeasonRow.objects.filter(club=club).select_related("player")
    return rows.annotate(
        member=Subquery(member.values("pk")), nickname=Subquery(member.values("nickname"))
    )
