from functools import reduce

import msgspec

from game.engine import rules
from game.protocol.races import Phase
from game.races import lifecycle, placing, spectating
from tests.play.logs import states_of
from tests.races.staging import FORFEIT, STOP, fresh, seat_of
from tools.harness.players import game_in, let_time_pass, play, running_race
from tools.harness.winning import ACTIONS


def shown(race, player):
    states = placing.seat_states(fresh(race))
    public = spectating.public_cards(fresh(race), states.values())
    return spectating.safe_checkpoint(states[seat_of(race, player)], public)


def test_spectators_of_a_friendly_race_see_what_the_racer_sees(ann, bob):
    race = running_race(ann, bob)
    board = play(game_in(race, ann), ACTIONS[:20]).cards.board
    sent = spectating.seat_board(1, shown(race, ann))
    assert (sent.seq, sent.moves, sent.board.columns) == (20, 20, board.columns)
    assert {card for card, face in enumerate(sent.board.faces) if face} == board.face_up()


def test_a_rated_board_goes_no_further_than_the_last_who_is_still_playing(ann, bob, cy):
    race = running_race(ann, bob, cy, rated=True)
    for player, count in ((ann, 70), (bob, 11), (cy, 1)):  # a new card follows each
        play(game_in(race, player), ACTIONS[:count])
    assert [shown(race, player).seq for player in (ann, bob, cy)] == [1, 1, 1]
    play(game_in(race, cy), [FORFEIT])
    assert [shown(race, player).seq for player in (ann, bob)] == [11, 11]
    play(game_in(race, bob), [STOP])
    assert shown(race, ann).seq == 70


def test_the_slower_racer_is_held_back_too_by_a_card_that_the_leader_has_not_seen(ann, bob):
    race = running_race(ann, bob, rated=True)
    play(game_in(race, ann), ACTIONS[:11])
    play(game_in(race, bob), [["deal"]])
    assert [shown(race, player).seq for player in (ann, bob)] == [0, 0]


def test_a_winner_is_held_back_by_a_racer_who_has_not_come_until_the_race_ends(ann, bob):
    race = running_race(ann, bob, rated=True, no_shows=[bob])
    play(game_in(race, ann), ACTIONS[:-1])
    assert shown(race, ann).seq == 0
    play(game_in(race, ann), ACTIONS[-1:])
    assert (fresh(race).phase, shown(race, ann).seq) == ("racing", 0)
    let_time_pass(race, race.time_limit)
    lifecycle.sweep()
    assert shown(race, ann).board.won


def test_a_rated_standing_has_live_totals_and_the_safe_shape(ann, bob):
    race = running_race(ann, bob, rated=True)
    state = play(game_in(race, ann), ACTIONS[:12])
    standing = spectating.standing(1, Phase.RACING, state, shown(race, ann))
    assert (standing.seq, standing.moves, standing.best) == (12, 12, state.best)
    assert standing.shape_moves == 0
    assert msgspec.to_builtins(standing.shape) == {
        "heights": (6, 6, 6, 6, 5, 5, 5, 5, 5, 5),
        "face_down": (5, 5, 5, 5, 4, 4, 4, 4, 4, 4),
        "runs": 0,
        "deals_left": 5,
    }
    statuses = [spectating.status_in(phase, state) for phase in (Phase.COUNTDOWN, Phase.FINISHED)]
    assert (standing.status, statuses) == ("playing", ["waiting", "timed_out"])


def test_a_board_that_catches_up_by_too_many_steps_jumps(ann, bob, monkeypatch):
    game = game_in(running_race(ann, bob), ann)
    play(game, ACTIONS[:6])
    first, *_, fifth, sixth = (state.checkpoint for state in states_of(game))
    monkeypatch.setattr(spectating, "MOST_STEPS", 5)
    assert reduce(rules.apply, spectating.steps_between(first, fifth), first.board) == fifth.board
    assert spectating.steps_between(first, sixth) == ()
