from datetime import timedelta

import msgspec
import pytest

from game.engine.records import MAX_ACTIONS
from game.play.models import Deal, Game
from game.play.referee import judge_act
from game.play.state import LogState, is_assisted, is_ranked
from game.protocol.errors import Refused
from game.protocol.play import Act, Command
from tools.harness.winning import ACTIONS, SEED


def new_game(**terms):
    return Game(deal=Deal(seed=SEED, suits=1), ranked=True, **terms)


def after(game, *timed, state=None):
    """Each action comes with the second at which it arrives."""
    state = state or LogState.opening(game)
    for second, *action in timed:
        act = Act("id", state.seq, msgspec.convert(action, Command))
        _, state = judge_act(game, state, act, game.started_at + timedelta(seconds=second))
    return state


@pytest.mark.parametrize(
    ("terms", "timed", "code"),
    [
        ({}, [(-1, "deal")], "not_started"),
        ({}, [(1, "stop"), (2, "deal")], "game_over"),
        ({}, [(1, "pause"), (2, "deal")], "paused"),
        ({}, [(1, "pause"), (2, "hint")], "paused"),
        ({}, [(1, "resume")], "not_paused"),
        ({}, [(1, "redo")], "nothing_to_redo"),
        ({"hints": False}, [(1, "hint")], "no_hints"),
        ({"fair_undo": True}, [(1, "deal"), (2, "undo")], "undo_barred"),
        ({"mode": "race"}, [(1, "pause")], "solo_only"),
        ({"mode": "race"}, [(1, "reveal")], "solo_only"),
        ({"mode": "daily"}, [(1, "reveal")], "solo_only"),
    ],
)
def test_a_command_out_of_place_is_refused(terms, timed, code):
    with pytest.raises(Refused) as refused:
        after(new_game(**terms), *timed)
    assert refused.value.code == code


def test_the_clock_runs_from_the_moment_the_cards_are_shown():
    state = after(new_game(), *[(60, *action) for action in ACTIONS])
    assert (state.status, state.clock_ms(999_000), state.best_ms) == ("won", 60_000, 60_000)


def test_a_pause_stops_the_clock():
    game = new_game()
    paused = after(game, (10, "pause"), (20, "reveal"))
    assert paused.clock_ms(50_000) == 10_000
    resumed = after(game, (100, "resume"), state=paused)
    assert (resumed.clock_ms(105_000), resumed.was_paused) == (15_000, True)


def test_time_never_runs_backwards_between_servers():
    assert after(new_game(), (10, "deal"), (9, "deal")).last_ms == 10_000


def test_a_redo_costs_what_the_action_did():
    state = after(new_game(), (1, "deal"), (2, "undo"), (3, "redo"))
    assert (state.cards.board.deals_left, state.cards.score) == (4, 497)


def test_the_best_position_survives_an_undo():
    state = after(new_game(), (1, *ACTIONS[0]), (2, "undo"), (3, "redo"), (4, "undo"))
    assert (state.best.turned, state.best_ms, state.milestones) == (1, 1000, ((1000, 0, 1),))


@pytest.mark.parametrize(
    ("timed", "ranked", "assisted"),
    [
        ([(1, "deal")], True, False),
        ([(1, "hint")], True, True),
        ([(1, "deal"), (2, "undo")], True, True),
        ([(1, "reveal")], False, False),
    ],
)
def test_what_makes_a_game_assisted_or_practice(timed, ranked, assisted):
    game = new_game()
    state = after(game, *timed)
    assert (is_ranked(game, state), is_assisted(game, state)) == (ranked, assisted)


def test_a_game_at_its_limit_can_only_be_stopped():
    game = new_game()
    full = LogState.opening(game)._replace(seq=MAX_ACTIONS)
    with pytest.raises(Refused, match="at most"):
        after(game, (1, "deal"), state=full)
    assert after(game, (1, "stop"), state=full).over
