"""Reading a table: one page of it, and where the viewer stands."""

from dataclasses import dataclass
from math import ceil

from django.db.models import Q, QuerySet, Value

from game.accounts.models import User
from game.leaderboards.derive.skill import rating_from
from game.leaderboards.models import Standing
from game.leaderboards.tables import Leaderboard, Metric
from game.play.models import Game
from game.social.models import Follow

PAGE_SIZE = 25
_ORDER = ("value", "reached", "player_id")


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
    rows: list[Row]
    own: Row | None

    @property
    def pages(self) -> int:
        return _pages(self.players)

    @property
    def rows_with_own(self) -> list[Row]:
        """The viewer's row is on every page. If unlisted, it precedes the one it would displace."""
        if self.own is None or self.own in self.rows:
            return self.rows
        return sorted([*self.rows, self.own], key=lambda row: (row.rank, row.listed))


def read_page(
    table: Leaderboard, number: int, viewer: User | None, *, following: bool = False
) -> Page:
    """With `following`, the table of the viewer and those they follow. Raises `NoSuchPage`."""
    start = (number - 1) * PAGE_SIZE
    if following:
        circle = _circle(table, viewer) if viewer else []
        players = len(circle)
    else:
        players = _listed(table).count()
    if not 1 <= number <= _pages(players):
        raise NoSuchPage
    if following:
        shown = circle[start : start + PAGE_SIZE]
    else:
        ordered = _listed(table).order_by(*_ORDER).values_list("player_id", flat=True)
        shown = list(ordered[start : start + PAGE_SIZE])

    held = _standings(table, [*shown, viewer.pk] if viewer else shown)
    rows = [_row(table, rank, held[pk]) for rank, pk in enumerate(shown, start + 1) if pk in held]
    own = next((row for row in rows if row.player == viewer), None)
    if viewer and not own and (standing := held.get(viewer.pk)):
        if not following:
            own = _row(table, rank_of(standing), standing)
        elif viewer.pk in circle:
            own = _row(table, circle.index(viewer.pk) + 1, standing)
    return Page(table, number, players, rows, own)


def rank_of(standing: Standing) -> int:
    behind = Q(reached__gt=standing.reached) | Q(
        reached=standing.reached, player__gte=standing.player_id
    )
    no_worse = _listed_under(standing.table).filter(value__lte=standing.value)
    return no_worse.exclude(behind, value=standing.value).count() + 1


def _pages(players: int) -> int:
    return max(1, ceil(players / PAGE_SIZE))


def _listed(table: Leaderboard) -> QuerySet[Standing]:
    return _listed_under(table.key)


def _listed_under(key: str) -> QuerySet[Standing]:
    # A plain True is written `WHERE listed`, for which SQLite cannot use the index.
    return Standing.objects.filter(table=key, listed=Value(True))


def _circle(table: Leaderboard, viewer: User) -> list[int]:
    """Sorted here: asked for an order, the database would walk the whole table."""
    followed = Follow.objects.filter(follower=viewer).values_list("followed_id", flat=True)
    rows = Standing.objects.filter(table=table.key, player__in=[viewer.pk, *followed])
    return [pk for _, _, pk, listed in sorted(rows.values_list(*_ORDER, "listed")) if listed]


def _standings(table: Leaderboard, players: list[int]) -> dict[int, Standing]:
    rows = Standing.objects.filter(table=table.key, player__in=players)
    rows = rows.select_related("player", "game__result").defer("player__preferences")
    return {standing.player_id: standing for standing in rows}


def _row(table: Leaderboard, rank: int, standing: Standing) -> Row:
    who = rank, standing.player, standing.game, standing.listed
    if table.metric is Metric.RATING:
        rating, provisional = rating_from(standing.value)
        return Row(*who, rating=rating, provisional=provisional)
    return Row(*who, streak=-standing.value if table.metric is Metric.STREAK else None)
