from datetime import timedelta

from game.races import lobby
from game.races.rematches import open_rematch, series_wins
from tests.races.staging import (
    FORFEIT,
    connect,
    finish,
    finished_race,
    refused,
    seat_of,
    seated,
)
from tests.support import winning
from tests.support.players import game_in, let_time_pass, play, room, running_race


def test_a_rematch_takes_those_still_there_to_a_fresh_deal_on_the_same_terms(ann, bob, cy):
    race = finished_race(ann, bob, cy, rated=True, time_limit=timedelta(minutes=3))
    connect(race, ann)
    rematch = open_rematch(race.pk, bob.pk)
    assert (rematch.host, seated(rematch)) == (ann, [ann, bob])
    assert (rematch.rated, rematch.time_limit) == (True, timedelta(minutes=3))
    assert rematch.deal != race.deal
    assert rematch.deal.secret


def test_everyone_who_asks_is_given_the_same_rematch_until_it_closes(ann, bob, cy):
    race = finished_race(ann, bob)
    rematch = open_rematch(race.pk, bob.pk)
    assert rematch.host == bob
    assert open_rematch(race.pk, ann.pk) == open_rematch(race.pk, cy.pk) == rematch
    lobby.leave(rematch.pk, bob.pk)
    assert open_rematch(race.pk, ann.pk) != rematch


def test_only_a_racer_opens_a_rematch_and_only_after_the_end(ann, bob, cy):
    race = running_race(ann, bob)
    with refused("not_finished"):
        open_rematch(race.pk, ann.pk)
    finish(race, ann)
    with refused("not_seated"):
        open_rematch(race.pk, cy.pk)


def test_a_kick_lasts_through_the_series(ann, bob, cy):
    race = room(ann, bob, cy)
    lobby.kick(race.pk, ann.pk, seat_of(race, cy))
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lobby.COUNTDOWN)
    with refused("kicked"):
        lobby.join(open_rematch(finish(race, ann).pk, ann.pk).pk, cy.pk)


def test_each_race_shows_the_series_score_as_it_then_stood(ann, bob):
    races = [finished_race(ann, bob)]
    for winner in (bob, bob):
        race = open_rematch(races[-1].pk, ann.pk)
        winning.rig(race.deal)
        lobby.join(race.pk, bob.pk)
        lobby.start(race.pk, ann.pk)
        let_time_pass(race, lobby.COUNTDOWN)
        races.append(finish(race, winner))
    scores = [(wins[ann.pk], wins[bob.pk]) for wins in map(series_wins, races)]
    assert scores == [(1, 0), (1, 1), (1, 2)]


def test_nobody_wins_a_race_that_everyone_forfeits(ann, bob):
    race = running_race(ann, bob)
    for player in (ann, bob):
        play(game_in(race, player), [FORFEIT])
    assert not series_wins(race)
