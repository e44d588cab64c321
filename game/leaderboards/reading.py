"""Reading a table: one page of it, and where the viewer stands."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import Any, TypeAlias

from django.db.models import Func, IntegerField, Q, QuerySet, Value

from game.accounts.models import User
from game.internals.prepared import prepared
from game.leaderboards.derive.rating_formula import rating_from
from game.leaderboards.models import Standing
from game.leaderboards.tables import Leaderboard, Metric
from game.leaderboards.win_rates import WinRate
from game.play.models import Game
from game.social.models import Follow

PAGE_SIZE = 25
_ORDER = ("value", "reached", "player_id")
Place: TypeAlias = tuple[int, int, int]  # the values of `_ORDER`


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
    rate: WinRate | None = None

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
        held = {row.player_id: row for row in _standings(self.table.key, ranks)}
        return [_row(self.table, rank, held[pk]) for pk, rank in ranks.items() if pk in held]


def read_page(
    table: Leaderboard, number: int, viewer: User | None, *, following: bool = False
) -> Page:
    """With `following`, the table of the viewer and those they follow. Raises `NoSuchPage`."""
    start = (number - 1) * PAGE_SIZE
    if following:
        followed = _followed_places(table, viewer) if viewer else []
        shown, players = followed[start : start + PAGE_SIZE], len(followed)
    else:
        shown = _places(start, start + PAGE_SIZE)(table.key)
        full = len(shown) == PAGE_SIZE
        players = _count_listed(table.key)[0] if full else start + len(shown)
    if number > 1 and not shown:
        raise NoSuchPage
    places = dict(enumerate(shown, start + 1))

    own = None
    for standing in _standings(table.key, [viewer.pk]) if viewer else ():
        known = enumerate(followed, 1) if following else places.items()
        rank = next((rank for rank, (_, _, player) in known if player == standing.player_id), None)
        if rank or not following:
            own = _row(table, rank or _rank_of(standing), standing)
    return Page(table, number, players, places, own)


def has_rows(table: Leaderboard) -> bool:
    return bool(_places(0, 1)(table.key))


def _rank_of(row: Standing) -> int:
    return _count_ahead(row.table, row.value, row.reached, row.player_id)[0] + 1


@prepared
def _count_ahead(key: str, value: int, reached: int, player: int) -> QuerySet[Standing, int]:
    no_earlier = Q(reached__gt=reached) | Q(reached=reached, player__gte=player)
    return _count(_listed_on(key).filter(value__lte=value).exclude(no_earlier, value=value))


@prepared
def _count_listed(key: str) -> QuerySet[Standing, int]:
    return _count(_listed_on(key))


def _count(rows: QuerySet[Standing]) -> QuerySet[Standing, Any]:
    """`count()` as a query set of one row. `Count` would be grouped by each row."""
    return rows.values_list(Func(template="COUNT(*)", output_field=IntegerField()), flat=True)


def _listed_on(key: str) -> QuerySet[Standing]:
    # A plain True is written `WHERE listed`, for which SQLite cannot use the index.
    return Standing.objects.filter(table=key, listed=Value(True))


def _followed_places(table: Leaderboard, viewer: User) -> list[Place]:
    """Sorted here, since the database would walk the whole table to give them in order."""
    rows = _places_of(table.key, [viewer.pk, *_followed_by(viewer.pk)])
    return [row[:3] for row in sorted(rows) if row[3]]


@prepared
def _followed_by(player: int) -> QuerySet[Follow, int]:
    return Follow.objects.filter(follower=player).values_list("followed_id", flat=True)


@prepared
def _places_of(key: str, players: Collection[int]) -> QuerySet[Standing, Any]:
    return Standing.objects.filter(table=key, player__in=players).values_list(*_ORDER, "listed")


@lru_cache
def _places(start: int, stop: int) -> Callable[[str], list[Place]]:
    return prepared(lambda key: _listed_on(key).order_by(*_ORDER).values_list(*_ORDER)[start:stop])


@prepared
def _standings(key: str, players: Collection[int]) -> QuerySet[Standing]:
    rows = Standing.objects.filter(table=key, player__in=players)
    rows = rows.select_related("player", "game__result", "game__deal")
    return rows.defer("player__preferences", "game__deal__solution")


def _row(table: Leaderboard, rank: int, standing: Standing) -> Row:
    who = rank, standing.player, standing.game, standing.listed
    if table.metric is Metric.RATING:
        rating, provisional = rating_from(standing.value)
        return Row(*who, rating=rating, provisional=provisional)
    if table.metric is Metric.RATE:
        return Row(*who, rate=WinRate.from_value(standing.value))
    return Row(*who, streak=-standing.value if table.metric is Metric.STREAK else None)
