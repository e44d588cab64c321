"""Which seats keep a rated race from changing ratings, and how the quick queue avoids them."""

from itertools import permutations

import pytest

from game.accounts.guests import create_guest, guest_adopted
from game.races import lifecycle, lobby
from game.races.formats.quick import GATHERING, quick_race
from game.races.room_view import you_in
from game.races.rooms import read_room
from tests.api.programs import bot_account
from tests.races.staging import age_lobby, connect, fresh, refused, room_shown, seated
from tools.harness.players import account, room, running_race


def requeue(race, player):
    return race.format.visit(race, player)


def told(race):
    return room_shown(race).race.unrated_by


def gathered(race):
    connect(race, *seated(race))
    age_lobby(race, GATHERING)
    lifecycle.sweep()
    return fresh(race)


@pytest.mark.parametrize(("make_third", "kind"), [(create_guest, "guest"), (bot_account, "bot")])
def test_the_lobby_says_so_while_such_a_seat_is_taken(ann, bob, make_third, kind):
    race, third = room(ann, bob, rated=True, allow_bots=True), make_third()
    assert told(race) is None
    lobby.join(race.pk, third.pk)
    assert told(race) == kind
    lobby.leave(race.pk, third.pk)
    assert told(race) is None


@pytest.mark.parametrize(("stage", "afterwards"), [(room, None), (running_race, "guest")])
def test_signing_in_counts_only_before_the_countdown(ann, bob, stage, afterwards):
    guest = create_guest()
    race = stage(ann, guest, rated=True)
    guest_adopted.send(None, guest=guest, account=bob)
    assert told(race) == afterwards


@pytest.mark.parametrize("kinds", sorted(set(permutations("aagg"))), ids="".join)
def test_accounts_and_guests_race_their_own_kind_in_whatever_order_they_queue(db, kinds):
    players = [account() if kind == "a" else create_guest() for kind in kinds]
    queued = {player: quick_race(player, 1) for player in players}
    for player, race in queued.items():
        if you_in(read_room(race.code), player.pk).requeue:
            queued[player] = requeue(race, player)
    races = [gathered(race) for race in set(queued.values())]
    outcomes = {(race.phase, race.unrated_by, race.seats.count()) for race in races}
    assert outcomes == {("countdown", "", 2), ("countdown", "guest", 2)}


def test_a_lone_account_and_a_lone_guest_race_each_other_with_no_longer_wait(ann):
    race = quick_race(ann, 1)
    assert quick_race(create_guest(), 1) == race
    assert (told(race), gathered(race).phase) == ("guest", "countdown")


def test_a_guest_gives_way_only_once(ann, bob, cy):
    guest = create_guest()
    first = quick_race(guest, 1)
    assert quick_race(ann, 1) == quick_race(bob, 1) == first
    second = requeue(first, guest)
    gathered(first)
    assert quick_race(cy, 1) == second != quick_race(account(), 1)
    assert (seated(second), gathered(second).phase) == ([guest, cy], "countdown")


def test_a_guest_who_plays_solo_is_moved_only_on_saying_yes(ann, bob):
    guest = create_guest()
    race = quick_race(guest, 1, playing_solo=True)
    assert quick_race(ann, 1) == quick_race(bob, 1) == race
    assert (seated(race), told(race)) == ([guest, ann, bob], None)
    assert requeue(quick_race(guest, 1), guest) != race
    assert gathered(race).changes_ratings


def test_no_guest_spoils_a_quick_race_by_its_code(ann, bob):
    quick_race(ann, 1)
    with refused("room_full"):
        lobby.join(quick_race(bob, 1).pk, create_guest().pk)
