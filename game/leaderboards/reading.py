"""Reading a table: one page of it, and where the viewer stands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import TypeAlias

from django.db.models import Q, QuerySet, Value

from game.accounts.models import User
from game.internals.prepared import prepared
from game.leaderboards.derive.skill import rating_from
from game.leaderboards.models import Standing
from game.leaderboards.tables import Leaderboard, Metric
from game.play.models import Game
from game.social.models import Follow

PAGE_SIZE = 25
_ORDER = ("value", "reached", "player_id")
Place: TypeAlias = tuple[int, int, int]  # those three


class NoSuchPage(Exception):
    pass


@dataclass(frozen=True)
class Row:
    rank: int  # of an unlisted player, the rank that they would have
    player: User
    game: Game
    listed: bool
    streak: int | None = None
    rating: int | None = None
    provisional: bool = False

    @property
    def page(self) -> int:
        return ceil(self.rank / PAGE_SIZE)


@dataclass(frozen=True)
class Page:
    table: Leaderboard
    number: int
    players: int
    places: dict[int, Place]  # by rank
    own: Row | None

    @property
    def pages(self) -> int:
        return max(1, ceil(self.players / PAGE_SIZE))

    @cached_property
    def rows(self) -> list[Row]:
        ranks = {player: rank for rank, (_, _, player) in self.places.items()}
        held = {row.player_id: row for row in _standings(self.table.key).filter(player__in=ranks)}
        return [_row(self.table, rank, held[pk]) for pk, rank in ranks.items() if pk in held]


def read_page(
    table: Leaderboard, number: int, viewer: User | None, *, following: bool = False
) -> Page:
    """With `following`, the table of the viewer and those they follow. Raises `NoSuchPage`."""
    start = (number - 1) * PAGE_SIZE
    if following:
        circle = _circle(table, viewer) if viewer else []
        shown, players = circle[start : start + PAGE_SIZE], len(circle)
    else:
        shown = _places(start, start + PAGE_SIZE)(table.key)
        full = len(shown) == PAGE_SIZE
        players = _listed_under(table.key).count() if full else start + len(shown)
    if number > 1 and not shown:
        raise NoSuchPage
    places = dict(enumerate(shown, start + 1))

    own = None
    for standing in _standing_of(viewer.pk, table.key) if viewer else ():
        known = enumerate(circle, 1) if following else places.items()
        rank = next((rank for rank, (_, _, player) in known if player == standing.player_id), None)
        if rank or not following:
            own = _row(table, rank or rank_of(standing), standing)
    return Page(table, number, players, places, own)


def rank_of(standing: Standing) -> int:
    behind = Q(reached__gt=standing.reached) | Q(
        reached=standing.reached, player__gte=standing.player_id
    )
    no_worse = _listed_under(standing.table).filter(value__lte=standing.value)
    return no_worse.exclude(behind, value=standing.value).count() + 1


def _listed_under(key: str) -> QuerySet[Standing]:
    # A plain True is written `WHERE listed`, for which SQLite cannot use the index.
    return Standing.objects.filter(table=key, listed=Value(True))


def _circle(table: Leaderboard, viewer: User) -> list[Place]:
    """Sorted here: asked for an order, the database would walk the whole table."""
    followed = Follow.objects.filter(follower=viewer).values_list("followed_id", flat=True)
    rows = Standing.objects.filter(table=table.key, player__in=[viewer.pk, *followed])
    return [row[:3] for row in sorted(rows.values_list(*_ORDER, "listed")) if row[3]]


@lru_cache
def _places(start: int, stop: int) -> Callable[[str], list[Place]]:
    return prepared(
        lambda key: _listed_under(key).order_by(*_ORDER).values_list(*_ORDER)[start:stop]
    )


@prepared
def _standing_of(player: int, key: str) -> QuerySet[Standing]:
    return _standings(key).filter(player=player)


def _standings(key: str) -> QuerySet[Standing]:
    rows = Standing.objects.filter(table=key)
    rows = rows.select_related("player", "game__result", "game__deal")
    return rows.defer("player__preferences", "game__deal__solution")


def _row(table: Leaderboard, rank: int, standing: Standing) -> Row:
    who = rank, standing.player, standing.game, standing.listed
    if table.metric is Metric.RATING:
        rating, provisional = rating_from(standing.value)
        return Row(*who, rating=rating, provisional=provisional)
    return Row(*who, streak=-standing.value if table.metric is Metric.STREAK else None)
