"""A player's finished games, a page at a time."""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from game.accounts.models import User
from game.internals.prepared import prepared
from game.leaderboards import upkeep
from game.leaderboards.derive.facts import SETTLED
from game.play import modes
from game.play.models import Game
from game.races.models import Seat

PAGE_SIZE = 20
_ROWS_READ = PAGE_SIZE + 1  # the extra one shows whether another page follows
_AFTER_EVERY_GAME = datetime(9999, 1, 1, tzinfo=UTC), 0


class Selection(NamedTuple):
    """Games by their result's `ranked`, and by their mode."""

    ranked: Collection[bool] = (True, False)
    modes: Collection[str] = tuple(modes.where())

    def admits(self, ranked: bool, mode: str) -> bool:
        return ranked in self.ranked and mode in self.modes


EVERY_GAME = Selection()


class History(NamedTuple):
    games: list[Game]
    more: bool

    def first(self, count: int) -> "History":
        return History(self.games[:count], self.more or len(self.games) > count)


def history_of(player: User, before: str | None = None, only: Selection = EVERY_GAME) -> History:
    """Latest first, starting after the game whose id is `before`. Raises `Game.DoesNotExist`."""
    if before is None:
        found = _games_before(player.pk, *_AFTER_EVERY_GAME, *only)
    elif before.isascii() and before.isalnum() and (start := _start_of(player.pk, before)):
        found = _games_before(player.pk, *start[0], *only)
    else:
        raise Game.DoesNotExist
    return History(found[:PAGE_SIZE], len(found) > PAGE_SIZE)


def history_or_404(player: User, before: str | None, only: Selection = EVERY_GAME) -> History:
    upkeep.catch_up()
    try:
        return history_of(player, before, only)
    except Game.DoesNotExist:
        raise Http404("that player has no such finished game") from None


@prepared
def _start_of(player: int, public_id: str) -> QuerySet[Game, tuple[datetime, int]]:
    game = Game.objects.filter(SETTLED, player=player, public_id=public_id)
    return game.values_list("started_at", "pk")


@prepared
def _games_before(
    player: int, started_at: datetime, pk: int, ranked: Collection[bool], in_modes: Collection[str]
) -> QuerySet[Game]:
    # A club's deal can be opened only by its members.
    member = Seat.objects.filter(game=OuterRef("pk"), race__club_deal__club__members__player=player)
    return (
        Game.objects.filter(SETTLED, player=player, result__ranked__in=ranked, mode__in=in_modes)
        .filter(Q(result__moves__gt=0) | Q(mode__in=modes.where(in_race=True)))
        .filter(started_at__lte=started_at)
        .exclude(started_at=started_at, pk__gte=pk)
        .annotate(in_own_club=Exists(member))
        .select_related("deal", "result", "seat__race", "seat__rating_change")
        .defer("deal__solution")
        .order_by("-started_at", "-pk")[:_ROWS_READ]
    )
