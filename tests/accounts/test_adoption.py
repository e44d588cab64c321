"""A guest who signs up or signs in keeps their games."""

import pytest

from game.accounts.guests import GUEST_SESSION_KEY, create_guest
from game.accounts.models import User
from game.play import starting
from game.races import talk
from tests.accounts.visitors import member, sign_in, sign_up
from tests.support import winning
from tests.support.players import game_in, play, room, running_race, solo_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client):
    guest, session = create_guest(), client.session
    session[GUEST_SESSION_KEY] = guest.pk
    session.save()
    return guest


def test_signing_up_keeps_past_games_the_game_in_hand_and_settings(client, guest):
    User.objects.filter(pk=guest.pk).update(preferences={"theme": "dark"})
    won = solo_game(guest)
    play(won, winning.ACTIONS)
    current = solo_game(guest)
    sign_up(client, "Zoé")
    zoe = User.objects.get(username="Zoé")
    assert set(zoe.games.all()) == {won, current}
    assert starting.unfinished_solo(zoe) == current
    assert zoe.preferences["theme"] == "dark"


@pytest.mark.parametrize("guest_moved", [True, False])
def test_of_two_games_in_hand_the_guests_goes_on_if_it_was_begun(client, guest, guest_moved):
    zoe = member("Zoé")
    at_home, here = solo_game(zoe), solo_game(guest)
    play(here, winning.ACTIONS[:guest_moved])
    sign_in(client, "Zoé")
    assert starting.unfinished_solo(zoe) == (here if guest_moved else at_home)
    assert zoe.games.count() == 2


def test_signing_in_mid_race_keeps_the_seat_the_board_the_room_and_the_chat(client, guest):
    zoe = member("Zoé")
    race = running_race(guest, member("Noël"))
    talk.say(race.pk, guest.pk, "bonjour")
    play(game_in(race, guest), winning.ACTIONS[:5])
    sign_in(client, "Zoé")
    race.refresh_from_db()
    assert (race.host, race.remarks.get().player) == (zoe, zoe)
    assert play(game_in(race, zoe), winning.ACTIONS[5:]).status == "won"


def test_nobody_gains_a_second_seat(client, guest):
    zoe = member("Zoé")
    waiting, running = room(zoe, guest), running_race(zoe, guest)
    sign_in(client, "Zoé")
    assert [seat.player for seat in waiting.seats.all()] == [zoe]
    assert [seat.player for seat in running.seats.all()] == [zoe, guest]


def test_a_failed_sign_in_takes_nothing(client, guest):
    member("Zoé")
    game = solo_game(guest)
    sign_in(client, "Zoé", "wrong")
    assert starting.unfinished_solo(guest) == game
    assert client.session[GUEST_SESSION_KEY] == guest.pk
