from datetime import timedelta

import pytest
from django.utils import timezone

from game.engine.actions import DealRow
from game.play import ending, log
from game.play.models import Game, Result
from game.play.state import LogEntry
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


def first_deal(game, act_id="a"):
    return log.NewEntry(game.pk, 1, LogEntry(act_id, DealRow(), 5), timezone.now())


def test_one_batch_stores_what_it_can_and_says_which():
    free, taken, ended, overdue, in_time = games = [solo_game(account()) for _ in range(5)]
    log.append([first_deal(taken, "earlier")])
    ending.end(ended.pk, Game.Outcome.STOPPED)
    for game, seconds in ((overdue, -1), (in_time, 60)):
        Game.objects.filter(pk=game.pk).update(deadline=timezone.now() + timedelta(seconds=seconds))

    assert log.append([first_deal(game) for game in games]) == {free.pk, in_time.pk}
    stored = [[entry.act_id for entry in log.entries_of(game)] for game in games]
    assert stored == [["a"], ["earlier"], [], [], ["a"]]


def test_catching_up_returns_only_what_changed():
    still, moved, ended = games = [solo_game(account()) for _ in range(3)]
    known = log.load(games)
    state = play(moved, ACTIONS[:3])
    ending.end(ended.pk, Game.Outcome.STOPPED)

    fresh = {played.game.pk: played for played in log.catch_up(known)}
    assert still.pk not in fresh
    assert fresh[moved.pk].state == state
    assert fresh[ended.pk].game.outcome == "stopped"


def test_a_game_ends_once():
    game = solo_game(account())
    play(game, ACTIONS)
    ending.end(game.pk, Game.Outcome.TIMED_OUT)
    result = Result.objects.get(game=game)
    assert (result.game.outcome, result.runs, result.scoring_version) == ("won", 8, 1)


def test_the_last_action_is_not_stored_without_its_result():
    def fail(**_):
        raise RuntimeError

    game = solo_game(account())
    ending.result_recorded.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            play(game, [["stop"]])
    finally:
        ending.result_recorded.disconnect(fail)
    assert (log.entries_of(game), Result.objects.count()) == ([], 0)
