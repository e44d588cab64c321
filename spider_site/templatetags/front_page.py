"""The visitor's own games, as the front page lists them."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet, Value
from django.http import HttpRequest

from game.accounts.models import User
from game.accounts.zones import UTC_ZONE, browser_zone
from game.dailies.days import DAY, end_of, today_in
from game.internals.prepared import prepared
from game.play import log, modes, starting
from game.play.models import Game, Result

register = template.Library()


class OwnGames(NamedTuple):
    """For each kind of game, its number of suits, or None if the player has no such game."""

    solo: int | None = None
    daily_under_way: int | None = None
    daily_won: int | None = None
    daily_tried: int | None = None
    held: int | None = None


@register.simple_tag
def own_games(request: HttpRequest, player: User | None) -> OwnGames:
    today = today_in(browser_zone(request) or UTC_ZONE)
    since = end_of(today - 2 * DAY, UTC_ZONE)  # before that date began anywhere
    return OwnGames(**dict(_games(player.pk, today, since))) if player else OwnGames()


@prepared
def _games(player: int, today: date, since: datetime) -> QuerySet[Game, tuple[Any, ...]]:
    """A UNION, so that each part can use an index and none reads the player's whole history."""
    own = Game.objects.filter(player=player)
    dailies = own.filter(
        mode__in=modes.where(daily=True), deal__daily__day=today, started_at__gte=since
    )
    parts = {
        "solo": starting.unfinished_solos(player)
        .filter(log.has_entries(), adopted=False)
        .order_by(),
        "daily_under_way": dailies.filter(ended_at=None),
        "daily_won": dailies.filter(outcome=Game.Outcome.WON, result__voided=False),
        "daily_tried": dailies.exclude(ended_at=None),
        "held": own.filter(pk__in=Result.objects.filter(held=True)),
    }
    first, *rest = (games.values_list(Value(kind), "deal__suits") for kind, games in parts.items())
    return first.union(*rest, all=True)
