"""How many races a player has finished and won, by number of suits."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from game.internals.prepared import prepared
from game.leaderboards.models import Tally
from game.play.models import Game
from game.races.models import WINNING, Seat


def counts_of(seats: QuerySet[Seat]) -> QuerySet[Seat, Any]:
    """Rows of a player, a number of suits, how many races have ended, and how many were won.

    An any-time race or a club's deal in which nobody else played is left out.
    """
    rivals = Seat.objects.filter(race=OuterRef("race"), place__isnull=False).exclude(
        pk=OuterRef("pk")
    )
    placed = seats.filter(Exists(rivals), place__isnull=False).order_by()
    return placed.values_list("player", "race__deal__suits").annotate(
        Count("pk"), wins=Count("pk", filter=WINNING)
    )


def ranked_races(players: Collection[int]) -> dict[int, dict[str, list[int]]]:
    """Each player's `Tally.races`."""
    found: dict[int, dict[str, list[int]]] = {player: {} for player in players}
    for player, suits, races, wins in _ranked_counts(players):
        found[player][str(suits)] = [races, wins]
    return found


def store_for_games(games: Collection[int]) -> None:
    """Count again for these games' racers, and for any of their players never yet counted."""
    if tallies := _outdated(games):
        counts = ranked_races([tally.pk for tally in tallies])
        for tally in tallies:
            tally.races = counts[tally.pk]
        Tally.objects.bulk_update(tallies, ["races"])


@prepared
def _ranked_counts(players: Collection[int]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(player__in=players, race__ranked=True, game__result__held=False)
    return counts_of(seats)


@prepared
def _outdated(games: Collection[int]) -> QuerySet[Tally]:
    players = Game.objects.filter(pk__in=games).values("player")
    racers = Seat.objects.filter(game__in=games).values("player")
    return Tally.objects.filter(Q(player__in=racers) | Q(player__in=players, races__isnull=True))
