"""A guest who signs up or signs in keeps their games."""

import pytest

from game.accounts.guests import GUEST_SESSION_KEY, create_guest
from game.accounts.models import User
from game.leaderboards import profiles, upkeep
from game.play import starting
from game.races import chat
from tests.accounts.visitors import member, sign_in, sign_up
from tools.harness import winning
from tools.harness.players import game_in, play, room, running_race, solo_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client):
    guest, session = create_guest(), client.session
    session[GUEST_SESSION_KEY] = guest.pk
    session.save()
    return guest


def record_of(player):
    upkeep.catch_up()
    record = profiles.profile_of(player).records[0]
    return record.played, record.won, record.streak


def test_signing_up_keeps_past_games_the_game_in_hand_and_settings(client, guest):
    User.objects.filter(pk=guest.pk).update(preferences={"theme": "dark"})
    won = solo_game(guest)
    play(won, winning.ACTIONS)
    current = solo_game(guest)
    sign_up(client, "Zoé")
    zoe = User.objects.get(username="Zoé")
    assert set(zoe.games.all()) == {won, current}
    assert starting.unfinished_solos(zoe).first() == current
    assert zoe.preferences["theme"] == "dark"


@pytest.mark.parametrize(
    ("at_home_moves", "here_moves", "kept"), [(0, 0, "at home"), (0, 1, "here"), (1, 0, "at home")]
)
def test_a_table_that_was_only_looked_at_gives_way_at_no_loss(
    client, guest, at_home_moves, here_moves, kept
):
    zoe = member("Zoé")
    games = {"at home": solo_game(zoe), "here": solo_game(guest)}
    play(games["at home"], winning.ACTIONS[:at_home_moves])
    play(games["here"], winning.ACTIONS[:here_moves])
    sign_in(client, "Zoé")
    assert client.get("/play/").context["game"] == games[kept]
    assert record_of(zoe) == (0, 0, 0)


@pytest.fixture
def two_games(client, guest):
    """Zoé is on a streak of one, and has moved both at home and here."""
    zoe = member("Zoé")
    play(solo_game(zoe), winning.ACTIONS)
    games = [solo_game(zoe), solo_game(guest)]
    for game in games:
        play(game, winning.ACTIONS[:1])
    sign_in(client, "Zoé")
    return zoe, games


def test_with_moves_in_both_games_neither_ends_and_both_can_be_won(client, two_games):
    zoe, games = two_games
    choice = client.get("/play/").text
    assert all(game.get_absolute_url() in choice for game in games)
    assert record_of(zoe) == (1, 1, 1)
    play(games[0], winning.ACTIONS[1:])
    assert client.get("/play/").context["game"] == games[1]
    play(games[1], winning.ACTIONS[1:])
    assert record_of(zoe) == (3, 3, 3)


def test_signing_in_is_no_escape_and_a_new_game_asks_about_both(client, two_games):
    zoe, games = two_games
    asked = client.post("/play/new/", {"suits": 1, "abandon": games[0].public_id})
    assert (asked.context["begun"], record_of(zoe)) == (games, (1, 1, 1))
    client.post("/play/new/", {"suits": 1, "abandon": [game.public_id for game in games]})
    assert record_of(zoe) == (3, 1, 0)


def test_signing_in_mid_race_keeps_the_seat_the_board_the_room_and_the_chat(client, guest):
    zoe = member("Zoé")
    race = running_race(guest, member("Noël"))
    chat.say(race.pk, guest.pk, "bonjour")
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
    assert starting.unfinished_solos(guest).first() == game
    assert client.session[GUEST_SESSION_KEY] == guest.pk
