"""Arenas brought to the point that a test is about."""

from django.test import Client

from game.accounts.models import User
from game.arenas import lifecycle, running
from game.races import lifecycle as races
from tools.harness import winning
from tools.harness.arenas import duel
from tools.harness.players import game_in, play

STOP, RUN = ["stop"], winning.to_runs(1)


def beat(arena, winner, loser, rival_moves=10):
    race = duel(arena, winner, loser)
    play(game_in(race, loser), RUN[:rival_moves])
    play(game_in(race, winner), RUN)
    return race


def answer(arena):
    return Client().get(f"/api/v1/arenas/{arena.code}/").json()


def table(arena):
    """As (name, points, duels), leader first."""
    rows = answer(arena)["standings"]
    assert [row["place"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["player"]["name"].partition("-")[0], row["points"], row["duels"]) for row in rows]


def step(arena, *here, gone=()):
    return running.take_step(arena.code, {one.pk for one in here}, {one.pk for one in gone})


def rivals(taken):
    """The players of each duel under way."""
    by_race = {}
    for one in taken.facts.entrants:
        by_race.setdefault(one.race, set()).add(User.objects.get(pk=one.player_id))
    return [players for race, players in by_race.items() if race]


def sweep():
    races.sweep()
    lifecycle.sweep()
