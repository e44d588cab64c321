"""A host who is replaced while away gets the room back."""

from datetime import timedelta

import pytest

from game.races import lifecycle, lobby, matches, own_races
from game.races.locking import changing
from tests.races.staging import age_lobby, connect, finish, fresh, seat_of, seated
from tools.harness.players import account, let_time_pass, room, running_race


def replace_host(race, by):
    connect(race)
    age_lobby(race, lifecycle.HOST_ABSENCE + timedelta(seconds=1))
    connect(race, by)
    lifecycle.sweep()
    assert fresh(race).host == by


@pytest.mark.parametrize("plays", [True, False])
def test_a_host_gets_the_room_back_as_they_left_it(ann, bob, plays):
    race = room(ann, bob, host_plays=plays)
    replace_host(race, bob)
    assert [one.race for one in own_races.races_needing_attention(ann)] == [race]
    lobby.take_back_hosting(race.pk, ann.pk)
    lifecycle.sweep()
    assert (fresh(race).host, fresh(race).away_host) == (ann, None)
    assert (ann in seated(race), fresh(race).host_seen_at is None) == (plays, plays)


def test_the_room_is_kept_for_them_through_a_second_stand_in_and_the_next_round(ann, bob, cy):
    race = room(ann, bob, cy, host_plays=False, rounds=3)
    replace_host(race, bob)
    replace_host(race, cy)
    lobby.start(race.pk, cy.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    following = matches.open_next_round(finish(race, bob).pk, cy.pk)
    lobby.take_back_hosting(following.pk, ann.pk)
    assert fresh(following).host == ann


def test_a_round_opened_without_the_host_is_still_theirs(ann, bob, cy):
    race = finish(running_race(ann, bob, cy, host_plays=False), bob)
    following = matches.open_next_round(race.pk, bob.pk)
    assert (following.host, fresh(following).away_host) == (bob, ann)


@pytest.mark.parametrize("removed", [True, False])
def test_a_host_who_leaves_or_is_removed_does_not_get_it_back(ann, bob, removed):
    race = room(ann, bob)
    replace_host(race, bob)
    if removed:
        lobby.kick(race.pk, bob.pk, seat_of(race, ann))
    else:
        lobby.leave(race.pk, ann.pk)
    lobby.take_back_hosting(race.pk, ann.pk)
    assert fresh(race).host == bob


def test_opening_the_rooms_socket_is_enough(site):
    host, guest = account(), account()
    race = room(host, guest, host_plays=False)
    stand_in = site.race_socket(race, guest)
    stand_in.expect("room", lambda room: room["seats"][0]["present"])
    with changing(race.pk) as locked:
        locked.host_seen_at -= 2 * lifecycle.HOST_ABSENCE
    stand_in.expect("you", lambda you: you["host"])
    site.race_socket(race, host).expect("you", lambda you: you["host"] and you["seat"] is None)
    stand_in.expect("you", lambda you: not you["host"])
