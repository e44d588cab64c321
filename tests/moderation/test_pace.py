import msgspec
import pytest

from game.engine.advice import certain_finish
from game.leaderboards import upkeep
from game.moderation import pace
from game.moderation.models import FastGame
from game.play import dealing, ending, log, starting
from game.play.models import Game, Result
from game.play.state import Line, LogState
from game.protocol.play import Event
from tests.support import winning
from tests.support.players import account, solo_game

pytestmark = pytest.mark.django_db(transaction=True)

WIN = winning.ACTIONS


def is_flagged(timed, game=None):
    """Plays `(milliseconds since the last action, action)` pairs to the end of the game."""
    game, at_ms, lines = game or solo_game(account()), 0, []
    for number, (gap, action) in enumerate(timed):
        at_ms += gap
        lines.append(Line(str(number), msgspec.convert(action, Event), at_ms))
    log.store_whole_log(game, lines)
    ending.end(game.pk, Game.Outcome.STOPPED)
    assert not FastGame.objects.exists()  # the last move does not wait for it
    upkeep.sweep()
    assert not Result.objects.get().voided
    return FastGame.objects.exists()


def every(gap, actions):
    return [(gap, action) for action in actions]


def test_ten_moves_a_second_is_flagged_and_still_counts():
    assert is_flagged(every(100, WIN))
    assert Result.objects.get().won


def test_waiting_before_the_last_move_hides_nothing():
    assert is_flagged([*every(10, WIN[:-1]), (60_000, WIN[-1])])


def test_an_experts_pace_is_not_flagged():
    assert not is_flagged(every(350, WIN))


def test_moves_that_arrive_together_after_a_stall_are_not_flagged():
    assert not is_flagged([(60 * 400, WIN[0]), *every(0, WIN[1:60]), *every(400, WIN[60:])])


def test_the_one_click_finish_is_not_flagged():
    game = solo_game(account())
    state, played = LogState.opening(game), 0
    while not (finish := certain_finish(state.cards.board)):
        state = state.after(Line("", msgspec.convert(WIN[played], Event), 0))
        played += 1
    by_hand = every(pace.HUMAN_MS_PER_MOVE, WIN[:played])
    assert not is_flagged([*by_hand, *every(0, msgspec.to_builtins(finish))], game)


def test_holding_the_undo_and_redo_keys_is_not_flagged():
    rewinding = [*every(30, [["undo"]] * 30), *every(30, WIN[:30])]
    assert not is_flagged([*every(400, WIN[:30]), *rewinding * 5, *every(400, WIN[30:])])


def test_a_practice_game_is_not_flagged():
    game = starting.start_practice(account(), dealing.typed_deal(winning.SEED, 1))
    assert not is_flagged(every(10, WIN), game)


def test_a_fault_in_the_check_loses_no_result(monkeypatch):
    monkeypatch.setattr(pace, "flag_if_too_fast", lambda result: 1 / 0)
    assert not is_flagged(every(10, WIN))
    assert Result.objects.get().won
