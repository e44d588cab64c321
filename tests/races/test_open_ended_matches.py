from datetime import timedelta

import pytest

from game.moderation.voids_and_bans import set_voided
from game.races import lifecycle, lobby
from game.races.ghosts import can_be_raced
from game.races.matches import open_next_round
from tests.races.staging import (
    FORFEIT,
    STOP,
    connect,
    finish,
    finished_race,
    refused,
    room_shown,
    seat_of,
    seated,
    wins_shown,
)
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play, room, running_race


def seats_shown(race):
    return room_shown(race).seats


def test_a_rematch_takes_those_still_there_to_a_fresh_deal_on_the_same_terms(ann, bob, cy):
    race = finished_race(ann, bob, cy, rated=True, time_limit=timedelta(minutes=3))
    connect(race, ann)
    rematch = open_next_round(race.pk, bob.pk)
    assert (rematch.host, seated(rematch)) == (ann, [ann, bob])
    assert (rematch.rated, rematch.time_limit) == (True, timedelta(minutes=3))
    assert rematch.deal != race.deal
    assert rematch.deal.secret


def test_everyone_who_asks_is_given_the_same_rematch_until_it_closes(ann, bob, cy):
    race = finished_race(ann, bob)
    rematch = open_next_round(race.pk, bob.pk)
    assert rematch.host == bob
    assert open_next_round(race.pk, ann.pk) == open_next_round(race.pk, cy.pk) == rematch
    lobby.leave(rematch.pk, bob.pk)
    assert open_next_round(race.pk, ann.pk) != rematch


def test_only_a_racer_opens_a_rematch_and_only_after_the_end(ann, bob, cy):
    race = running_race(ann, bob)
    with refused("not_finished"):
        open_next_round(race.pk, ann.pk)
    finish(race, ann)
    with refused("not_seated"):
        open_next_round(race.pk, cy.pk)


def test_a_kick_lasts_through_the_match(ann, bob, cy):
    race = room(ann, bob, cy)
    lobby.kick(race.pk, ann.pk, seat_of(race, cy))
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    with refused("kicked"):
        lobby.join(open_next_round(finish(race, ann).pk, ann.pk).pk, cy.pk)


def test_each_race_shows_the_match_score_as_it_then_stood(ann, bob):
    races = [finished_race(ann, bob)]
    for winner in (bob, bob):
        race = open_next_round(races[-1].pk, ann.pk)
        winning.rig(race.deal)
        lobby.join(race.pk, bob.pk)
        lobby.start(race.pk, ann.pk)
        let_time_pass(race, lifecycle.COUNTDOWN)
        races.append(finish(race, winner))
    assert [wins_shown(race) for race in races] == [[1, 0], [1, 1], [1, 2]]


@pytest.mark.parametrize(
    ("anns", "bobs", "places"),
    [
        ([FORFEIT], [["deal"], FORFEIT], [2, 2]),
        ([STOP], [STOP], [2, 2]),
        ([STOP], [FORFEIT], [1, 2]),
    ],
)
def test_a_race_that_nobody_played_has_no_winner_and_nothing_to_beat(ann, bob, anns, bobs, places):
    race = running_race(ann, bob)
    play(game_in(race, ann), anns)
    play(game_in(race, bob), bobs)
    assert [(seat.place, seat.won) for seat in seats_shown(race)] == [(n, False) for n in places]
    assert wins_shown(race) == [0, 0]
    assert not any(can_be_raced(game_in(race, player)) for player in (ann, bob))


def test_a_voided_win_goes_to_the_runner_up_until_it_is_restored(ann, bob):
    race = running_race(ann, bob)
    play(game_in(race, ann), winning.ACTIONS)
    play(game_in(race, bob), [["deal"], STOP])
    for voided, places in ((True, [2, 1]), (False, [1, 2])):
        set_voided(game_in(race, ann).result, voided)
        assert [seat.place for seat in seats_shown(race)] == places
        assert [seat.voided for seat in seats_shown(race)] == [voided, False]
        assert wins_shown(race) == [not voided, voided]
        assert can_be_raced(game_in(race, ann)) is not voided
