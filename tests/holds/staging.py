"""Games played at a person's pace, or at a script's."""

import msgspec
from django.test import Client

from game.play import ending
from game.play.models import Game, Result
from game.play.state import LogEntry
from game.protocol.play import Event
from tests.play.logs import write_entries
from tools.harness.players import solo_game
from tools.harness.winning import ACTIONS

PERSON_MS, SCRIPT_MS = 900, 50


def played(game, actions, step_ms):
    """Its result, which has yet to be screened."""
    events = msgspec.convert(actions, list[Event])
    write_entries(game, (LogEntry(str(n), one, n * step_ms) for n, one in enumerate(events, 1)))
    ending.end(game.pk, Game.Outcome.STOPPED)
    return Result.objects.get(pk=game.pk)


def win(player, step_ms):
    return played(solo_game(player), ACTIONS, step_ms)


def listed(query=""):
    rows = Client().get(f"/api/v1/leaderboards/?{query}").json()["rows"]
    return [row["player"]["name"] for row in rows]


def held_games(player):
    return set(player.games.filter(result__held=True).values_list("pk", flat=True))
