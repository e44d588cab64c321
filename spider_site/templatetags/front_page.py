"""The visitor's own games, as the front page lists them."""

from datetime import datetime
from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet, Value
from django.utils import timezone

from game.accounts.models import User
from game.dailies.days import start_of
from game.internals.prepared import prepared
from game.play import log, modes, starting
from game.play.models import Game, Result

register = template.Library()


class OwnGames(NamedTuple):
    """For each kind of game, its number of suits, or None if the player has no such game."""

    solo: int | None = None
    daily_under_way: int | None = None
    daily_played: int | None = None
    held: int | None = None


@register.simple_tag
def own_games(player: User | None) -> OwnGames:
    today = start_of(timezone.now().date())
    return OwnGames(**dict(_games(player.pk, today))) if player else OwnGames()


@prepared
def _games(player: int, today: datetime) -> QuerySet[Game, tuple[Any, ...]]:
    """A UNION, so that each part can use an index and none reads the player's whole history."""
    own = Game.objects.filter(player=player)
    dailies = own.filter(mode__in=modes.where(tables="daily"), started_at__gte=today)
    parts = {
        "solo": starting.unfinished_solos(player)
        .filter(log.has_entries(), adopted=False)
        .order_by(),
        "daily_under_way": dailies.filter(ended_at=None),
        "daily_played": dailies.exclude(ended_at=None),
        "held": own.filter(pk__in=Result.objects.filter(held=True)),
    }
    first, *rest = (games.values_list(Value(kind), "deal__suits") for kind, games in parts.items())
    return first.union(*rest, all=True)
