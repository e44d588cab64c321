from datetime import timedelta

import pytest
from django.db.models import F

from game.preferences.storing import store
from game.races import listing
from game.races.formats.quick import quick_race
from tests.races.staging import age_lobby, finished_race
from tools.harness.players import game_in, let_time_pass, play, room, running_race, solo_game
from tools.harness.winning import ACTIONS


def test_only_public_rooms_with_a_free_seat_and_someone_in_them_are_open(ann, bob, cy):
    busy, lone = room(ann, bob, public=True), room(cy, public=True)
    room(ann)
    room(ann, bob, public=True, capacity=2)
    running_race(bob, cy, public=True)
    quick_race(cy, 1)
    age_lobby(room(bob, public=True), timedelta(minutes=2))
    assert listing.open_rooms(9) == [busy, lone]


def test_public_races_are_live_until_their_deadline_and_then_recent(ann, bob):
    live, overdue = (running_race(ann, bob, public=True) for _ in range(2))
    let_time_pass(overdue, overdue.time_limit)
    finished = finished_race(ann, bob, public=True)
    running_race(ann, bob)
    finished_race(ann, bob)
    assert (listing.live_races(9), listing.recent_races(9)) == ([live], [finished])


def test_quick_racers_are_counted_by_suits(ann, bob, cy):
    for player, suits in ((ann, 1), (bob, 1), (cy, 4)):
        quick_race(player, suits)
    assert listing.waiting_for_quick_race() == {1: 2, 4: 1}


def test_a_solo_game_is_worth_watching_once_begun_and_while_it_moves(ann, bob, cy):
    for player in (ann, bob, cy):
        store(player, {"list_solo_games": True})
    lively, barely_begun, idle = map(solo_game, (ann, bob, cy))
    for game, moves in ((lively, 8), (barely_begun, 2), (idle, 9)):
        play(game, ACTIONS[:moves])
    cy.games.update(started_at=F("started_at") - timedelta(minutes=2))
    play(game_in(running_race(ann, bob), ann), ACTIONS[:9])
    assert listing.live_solo_games(9) == [(lively, 8)]


@pytest.mark.parametrize(
    ("terms", "line"),
    [
        ({}, "1 suit · Friendly · 10 min"),
        ({"rated": True, "rounds": 2}, "1 suit · Rated · Round 1 of 2 · 10 min"),
        ({"goal": 1, "rounds": 3}, "1 suit · Sprint to 1 run · Round 1 of 3 · 3 min"),
        (
            {"goal": 2, "days": 3},
            "1 suit · Sprint to 2 runs · Any time, closes in 3 days<",
        ),
        ({"host_plays": False}, "Nobody has joined yet"),
    ],
)
def test_a_listed_room_says_what_it_is(client, ann, terms, line):
    room(ann, public=True, **terms)
    assert line in client.get("/races/").text.replace("\N{NO-BREAK SPACE}", " ")
