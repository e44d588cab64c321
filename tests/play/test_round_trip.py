"""A downloaded record, imported by someone else, is the same game."""

import random

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.play import absence, ending, log
from game.play.models import Game, Result
from tools.harness import winning
from tools.harness.players import account, play, solo_game

pytestmark = pytest.mark.django_db

_RESULT = ("won", "assisted", "paused", "time_ms", "moves", "score", "runs")
_ASIDES = {
    "hint": [["hint"]],
    "pause": [["pause"], ["resume"]],
    "undo": [["undo"], ["redo"]],
    "away": [],
}


def record_of(game):
    return Client().get(f"/games/{game.public_id}/record.json")


def facts_of(game):
    result = Result.objects.filter(game=game).values(*_RESULT).get()
    return result, {key: value for key, value in record_of(game).json().items() if key != "player"}


def play_slowly(game, commands, clock, chance):
    for command in commands:
        clock.advance(milliseconds=chance.randrange(20_000))
        play(game, [command])


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(
    goal=st.sampled_from([8, 8, 1]),
    asides=st.lists(st.sampled_from(list(_ASIDES)), max_size=3),
    end=st.sampled_from(["win", "stop", "forfeit", "stop in a pause", "stopped", "timed_out"]),
    seed=st.integers(0, 1000),
)
def test_a_record_carries_all_that_an_import_reads(clock, settings, goal, asides, end, seed):
    settings.ACCOUNT_RATE_LIMITS = False
    chance, line = random.Random(seed), winning.to_runs(goal)
    with transaction.atomic():
        game = solo_game(account())
        Game.objects.filter(pk=game.pk).update(goal=goal)
        for action, aside in zip(line, asides, strict=False):
            play_slowly(game, [action, *_ASIDES[aside]], clock, chance)
            if aside == "away":
                clock.advance(hours=30)
                absence.arrive(log.games().get(pk=game.pk))
        play(game, line[len(asides) : -1 if end == "win" else 12])
        if end in ("stopped", "timed_out"):
            clock.advance(seconds=24)
            ending.end(game.pk, end)
        else:
            last = {"win": line[-1:], "stop in a pause": [["pause"], ["stop"]]}.get(end, [[end]])
            play_slowly(game, last, clock, chance)

        answer = Client().post("/games/import/", {"record": record_of(game).text})
        copy = Game.objects.get(public_id=answer.url.split("/")[2])
        assert copy != game
        assert facts_of(copy) == facts_of(game)
        transaction.set_rollback(True)
