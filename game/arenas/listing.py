"""The arenas that a visitor is shown. An unlisted one is shown only to those who are part of it."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, Func, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from game.accounts.models import User
from game.arenas.models import Arena, Entrant
from game.clubs.models import Club, Member
from game.events.models import Reminder
from game.events.planning import MAX_NOTICE
from game.internals.prepared import prepared

NEAR = timedelta(hours=3)
_LONGEST_LIST, _PAST = 30, 5


def near(player: User | None) -> list[Arena]:
    """Those that are under way or soon to start. The player's own come first."""
    now = timezone.now()
    return _coming(player.pk if player else 0, now, now + NEAR)


def coming(player: User | None) -> list[Arena]:
    now = timezone.now()
    found = _coming(player.pk if player else 0, now, now + MAX_NOTICE)
    return sorted(found, key=lambda arena: arena.starts_at)


def past(player: User | None) -> list[Arena]:
    """The latest podiums: public ones, and the player's own."""
    return _past(player.pk if player else 0)


def of_club(club: Club) -> list[Arena]:
    """Those to come, and the latest podium."""
    return _of_club(club.pk)


@prepared
def _past(player: int) -> QuerySet[Arena]:
    member = Member.objects.filter(club=OuterRef("club"), player=player)
    entered = Entrant.objects.filter(player=player, removed=False).values("arena")
    own = Q(Q(club=None) | Exists(member), pk__in=entered)
    return _described(_with_podium().filter(Q(public=True) | own))[:_PAST]


@prepared
def _of_club(club_pk: int) -> QuerySet[Arena]:
    latest = _with_podium().filter(club=club_pk).values("pk")[:1]
    arenas = Arena.objects.filter(Q(ended_at=None) | Q(pk__in=latest), club=club_pk)
    return _described(arenas).order_by(F("ended_at").asc(nulls_first=True), "starts_at")


def _with_podium() -> QuerySet[Arena]:
    scored = Exists(Entrant.objects.filter(arena=OuterRef("pk"), points__gt=0))
    return Arena.objects.filter(scored).exclude(ended_at=None).order_by("-pk")


@prepared
def _coming(player: int, now: datetime, until: datetime) -> QuerySet[Any]:
    """After the player's own come the site's, and then those with the most players."""
    entered = Entrant.objects.filter(arena=OuterRef("pk"), player=player, removed=False)
    reminded = Reminder.objects.filter(event=OuterRef("event"), player=player)
    member = Member.objects.filter(club=OuterRef("club"), player=player)
    invited = Q(Exists(entered)) | Q(Exists(reminded)) | Q(event__organiser=player)
    own = Q(Exists(member)) | Q(invited, club=None)
    arenas = Arena.objects.filter(ended_at=None, ends_at__gt=now, starts_at__lt=until)
    official = Exists(User.objects.filter(pk=OuterRef("event__organiser"), is_staff=True))
    ranked: QuerySet[Any] = _described(arenas.filter(Q(public=True) | own)).annotate(
        joined=Exists(entered), official=official
    )
    return ranked.order_by("-joined", "public", "-official", "-players", "starts_at")[
        :_LONGEST_LIST
    ]


def _described(arenas: QuerySet[Arena]) -> QuerySet[Any]:
    entrants = Entrant.objects.filter(arena=OuterRef("pk"), removed=False).order_by()
    players = Subquery(entrants.annotate(all=Func("pk", function="COUNT")).values("all"))
    return arenas.select_related("event").defer("removed_lines").annotate(players=players)
