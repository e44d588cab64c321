"""Arenas and their duels, made and played without a socket. Django must be set up."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from game.accounts.models import User
from game.arenas import duels, entering, lifecycle
from game.arenas.models import Arena
from game.events.planning import Plan
from game.races import lifecycle as races
from game.races.models import Race
from tools.harness import winning
from tools.harness.players import let_time_pass


def arena_of(
    organiser: User, *players: User, plan: Plan | None = None, minutes: int = 30, **terms: Any
) -> Arena:
    """With one suit. The `players` have joined it, and its organiser has not."""
    chosen = lifecycle.ArenaTerms(suits=1, **terms)
    arena = lifecycle.open_arena(
        organiser, plan or Plan("Spinners"), timedelta(minutes=minutes), chosen
    )
    for player in players:
        entering.join(arena.pk, player.pk)
    return arena


def duel(arena: Arena, *players: User) -> Race:
    """Between two players, past its countdown, on the deal that `winning.ACTIONS` wins."""
    entrants = arena.entrants.filter(player__in=players).order_by("pk")
    entrants.update(present_until=timezone.now() + timedelta(seconds=1))
    duels.start(arena.pk, [list(entrants.values_list("pk", flat=True))])
    entrants.update(present_until=None)
    race = Race.objects.get(seats__player=players[0], seats__pairing__outcome="")
    winning.rig(race.deal)
    race.seats.update(awaited=False)
    let_time_pass(race, races.COUNTDOWN)
    return race
