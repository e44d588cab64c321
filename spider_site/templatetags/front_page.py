"""The visitor's own games, as the front page lists them."""

from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.dailies.days import start_of
from game.play import modes, starting
from game.play.models import Entry, Game
from game.prepared import prepared

register = template.Library()


class OwnGames(NamedTuple):
    """The number of suits of each, if there is one."""

    solo: int | None = None
    daily_under_way: int | None = None
    daily_played: int | None = None


@register.simple_tag
def own_games(player: User | None) -> OwnGames:
    found = {}
    for mode, ended_at, suits in (
        _games(player.pk, start_of(timezone.now().date())) if player else ()
    ):
        daily = "daily_played" if ended_at else "daily_under_way"
        found["solo" if modes.RULES[mode].alone else daily] = suits
    return OwnGames(**found)


@prepared
def _games(player: int, today: datetime) -> QuerySet[Game, tuple[Any, ...]]:
    """Two halves, so that each has an index and neither reads the player's whole history."""
    columns = ("mode", "ended_at", "deal__suits")
    begun = Exists(Entry.objects.filter(game=OuterRef("pk")))
    solo = starting.unfinished_solos(player).filter(begun, adopted=False).order_by()
    dailies = Game.objects.filter(
        player=player, mode__in=modes.where(tables="daily"), started_at__gte=today
    )
    return solo.values_list(*columns).union(dailies.values_list(*columns), all=True)
