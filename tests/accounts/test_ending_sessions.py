"""Against a real server: a socket does not outlive its session."""

import json

import pytest
from django.http import HttpResponse
from websockets.sync.client import connect

from game.accounts.guests import create_guest
from game.accounts.socket_revocation import recheck_sockets, renews_session
from game.changes import announced
from tests.accounts.visitors import PASSWORD, member
from tools.harness.players import room, solo_game
from tools.harness.sessions import open_session

SESSION_ENDED = 4401


def test_signing_out_closes_every_socket_of_that_session_and_no_other(site):
    zoe = member("Out")
    game, race = solo_game(zoe), room(zoe)
    laptop, phone = site.game_socket(game, zoe), site.game_socket(game, zoe)
    lobby = site.race_socket(race, session=laptop.session)
    inbox = site.socket("/ws/player/", session=laptop.session)
    lobby.expect("room")
    inbox.expect("challenges")
    site.post("/accounts/logout/", laptop.session)
    assert [each.close_code() for each in (laptop, lobby, inbox)] == [SESSION_ENDED] * 3
    assert phone.act("deal")["type"] == "ack"


def test_a_new_password_closes_the_sockets_of_every_device(site):
    zoe = member("Changed")
    game = solo_game(zoe)
    laptop, phone = site.game_socket(game, zoe), site.game_socket(game, zoe)
    form = {"oldpassword": PASSWORD, "password1": "a new secret"}
    site.post("/accounts/password/change/", laptop.session, **form)
    assert [laptop.close_code(), phone.close_code()] == [SESSION_ENDED] * 2
    assert not site.game_socket(game, session=phone.session).snapshot["yours"]


def test_a_guests_socket_closes_when_they_sign_up(site):
    guest = create_guest()
    socket = site.game_socket(solo_game(guest), guest)
    site.post("/accounts/signup/", socket.session, username="Adopted", password1=PASSWORD)
    assert socket.close_code() == SESSION_ENDED


def test_deleting_an_account_closes_its_sockets(site):
    zoe = member("Leaver")
    game = solo_game(zoe)
    laptop, phone = site.game_socket(game, zoe), site.game_socket(game, zoe)
    site.post("/accounts/delete/", laptop.session, password=PASSWORD)
    assert [laptop.close_code(), phone.close_code()] == [SESSION_ENDED] * 2


@pytest.mark.django_db(transaction=True)
def test_sockets_are_rechecked_only_once_the_new_cookie_has_been_sent(rf):
    @renews_session
    def view(request):
        recheck_sockets(7)
        return HttpResponse()

    def listen(topic, **_):
        heard.append(topic)

    heard = []
    announced.connect(listen)
    response = view(rf.post("/"))
    assert heard == []
    response.close()
    assert heard == ["player.7"]


def test_a_socket_finds_its_session_among_those_of_other_sites(site):
    guest = create_guest()
    cookies = f"sessionid={'f' * 32}; spider_sessions={'g' * 32}.{open_session(guest)}"
    address = f"{site.url.replace('http', 'ws')}/ws/games/{solo_game(guest).public_id}/"
    with connect(address, origin=site.url, additional_headers={"Cookie": cookies}) as socket:
        assert json.loads(socket.recv())["yours"]
