"""Packing games that ended before logs were packed. tests/upgrade does it to released databases."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from game.engine.actions import DealRow, Undo
from game.play import log, old_games
from game.play.models import Entry, Game, PackedLog
from game.play.state import LogEntry
from game.protocol.play import Act
from tests.play.logs import write_entries
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _new_process(monkeypatch):
    monkeypatch.setattr(old_games, "_BATCH", 2)
    old_games._own_pass.cache_clear()


def old_game(first=DealRow()):  # noqa: B008
    game = solo_game(account())
    write_entries(game, [LogEntry("a", first, 5), LogEntry("b", Undo(), 9)])
    Game.objects.filter(pk=game.pk).update(ended_at=timezone.now(), outcome="stopped")
    return game


def packed():
    return list(PackedLog.objects.order_by("pk").values_list("pk", flat=True))


def test_a_bad_game_stays_as_it_is_and_stops_no_other():
    bad, *good = old_game(Undo()), old_game(), old_game()
    play(solo_game(account()), ACTIONS[:3])
    with pytest.raises(CommandError, match=rf"stay unpacked: \[{bad.pk}\]"):
        call_command("pack_games", stdout=StringIO())
    assert (packed(), Entry.objects.count()) == ([game.pk for game in good], 2 + 3)


def test_the_job_works_in_turns_and_then_asks_for_nothing(monkeypatch, django_assert_num_queries):
    pks = [old_game().pk for _ in range(3)]
    monkeypatch.setattr(old_games, "_TURN_SECONDS", -1)
    for done in (pks[:2], pks, pks):
        old_games.pack_for_a_moment()
        assert packed() == done
    with django_assert_num_queries(0):
        old_games.pack_for_a_moment()


def test_an_outage_within_a_batch_loses_nothing_and_the_job_goes_on():
    games = [old_game(), old_game()]

    def fail_at_second_game(execute, sql, parameters, *rest):
        if sql.startswith("DELETE") and parameters == [games[1].pk]:
            raise OperationalError
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(fail_at_second_game), pytest.raises(OperationalError):
        old_games.pack_for_a_moment()
    assert (packed(), Entry.objects.count()) == ([], 4)
    old_games.pack_for_a_moment()
    assert (len(packed()), Entry.objects.count()) == (2, 0)


def test_a_game_that_another_process_has_packed_keeps_its_act_ids():
    game = old_game()
    for _ in range(2):
        assert old_games._pack([game.pk]) == []
    assert log.has_act(game.pk, Act("a", 0, DealRow()))


def test_the_solution_of_the_games_deal_is_packed_too():
    game = old_game()
    with connection.cursor() as cursor:
        cursor.execute("UPDATE play_deal SET solution = %s", [json.dumps(ACTIONS)])
        old_games.pack_for_a_moment()
        assert "move" not in cursor.execute("SELECT solution FROM play_deal").fetchone()[0]
    assert log.games().get(pk=game.pk).deal.solution == ACTIONS
