from datetime import datetime
from typing import Any

from django import template
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.clubs import live_matches
from game.clubs.models import ClubDeal, ClubMatch, Member
from game.internals.prepared import prepared
from game.races.clock import milliseconds
from game.races.models import Seat

register = template.Library()


@register.simple_tag
def your_clubs(player: User | None) -> list[Member]:
    """The player's memberships, those with an unplayed deal first. It opens no deal."""
    memberships = _memberships(player.pk, timezone.now()) if player else []
    if with_matches := [one.club_id for one in memberships if one.has_match]:
        playing = {match.club_id for match in live_matches.listed_in(with_matches)}
        for one in memberships:
            one.has_match = one.club_id in playing
    return memberships


@prepared
def _memberships(player_pk: int, now: datetime) -> QuerySet[Any]:
    current = ClubDeal.objects.filter(club=OuterRef(OuterRef("club")), ends_at__gt=now)
    finished = Seat.objects.filter(player=player_pk, game__ended_at__isnull=False)
    ran = finished.filter(race__in=current.values("race"))
    planned = ClubMatch.objects.filter(club=OuterRef("club"))
    return (
        Member.objects.filter(player=player_pk)
        .select_related("club")
        .annotate(has_run=Exists(ran), has_match=Exists(planned))
        .order_by("has_run", "joined_at")
    )


@register.filter
def ms_until_due(match: ClubMatch) -> int:
    return milliseconds(match.event.starts_at - live_matches.OPEN_BEFORE - timezone.now())
