"""Sockets that connect with a token, and with no cookie or `Origin`."""

import json
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from game.accounts import tokens
from game.play.models import Game
from game.races import lifecycle
from game.races.models import Race
from tests.api.programs import bot_account
from tools.harness.players import account, game_in, let_time_pass, room, running_race, solo_game
from tools.harness.sessions import open_session


def test_a_bots_token_plays_until_it_is_revoked(site):
    bot = bot_account()
    game, race = solo_game(bot), room(bot)
    revoked, kept = tokens.issue(bot, "revoked"), tokens.issue(bot, "kept")
    table, other = site.game_socket(game, token=revoked), site.game_socket(game, token=kept)
    assert table.snapshot["info"]["player"] == {
        "name": bot.username,
        "kind": "account",
        "bot": True,
    }
    table.play([["deal"]])
    in_room, inbox = (
        site.race_socket(race, token=revoked),
        site.socket("/ws/player/", token=revoked),
    )
    in_room.send("say", text="hello")
    in_room.expect("chat")
    inbox.expect("challenges")

    pk = bot.tokens.get(name="revoked").pk
    site.post(f"/accounts/tokens/{pk}/revoke/", open_session(bot))
    assert [socket.close_code() for socket in (table, in_room, inbox)] == [4401] * 3
    other.wait_for(seq=1)
    other.play([["deal"]])


def test_a_persons_token_only_reads_even_beside_their_cookie(site):
    ann, bob = account(), account()
    race, token = running_race(ann, bob, no_shows=[ann]), tokens.issue(ann, "a")
    table = site.game_socket(game_in(race, ann), ann, token=token)
    assert (table.snapshot["yours"], table.act("deal")["code"]) == (False, "forbidden")
    assert race.seats.get(player=ann).awaited
    in_room = site.race_socket(room(ann), token=token)
    assert in_room.expect("you")["host"]
    in_room.send("watch", seats=[])
    in_room.flush()
    assert in_room.refusal("ready", ready=True) == "forbidden"
    assert site.socket("/ws/player/", token=token).refusal("accept", challenge=1) == "forbidden"


def test_a_bad_token_falls_back_on_neither_the_cookie_nor_watching(site):
    ann = account()
    path = f"/ws/games/{solo_game(ann).public_id}/"
    for token in ("", "spider_wrong"):
        socket = site.socket(path, ann, token=token, origin="https://elsewhere.example")
        assert socket.receive()["code"] == "forbidden"
        assert socket.close_code() == 4401
    with pytest.raises(InvalidStatus):
        site.socket(path, ann, origin=None)


@pytest.mark.cluster
def test_revoking_closes_its_sockets_on_other_processes(new_site):
    here, there = new_site(), new_site()
    bot = bot_account()
    socket = there.game_socket(solo_game(bot), token=tokens.issue(bot, "a"))
    here.post(f"/accounts/tokens/{bot.tokens.get().pk}/revoke/", open_session(bot))
    assert socket.close_code() == 4401


def test_two_bots_race_with_nothing_but_their_tokens(site):
    host, rival = (tokens.issue(bot_account(), "a") for _ in range(2))

    def post(token, path, body):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", site.port)) as connection:
            connection.request("POST", f"/api/v1/{path}", json.dumps(body), headers)
            return json.load(connection.getresponse())

    opened = post(host, "races/", {"suits": 1, "kind": "rated"})
    assert post(rival, f"races/{opened['code']}/join/", {}) == opened
    rooms = {token: site.socket(opened["socket"], token=token) for token in (host, rival)}
    rooms[rival].send("ready", ready=True)
    rooms[host].expect(
        "room", lambda told: told["seats"][1]["ready"] and told["seats"][1]["present"]
    )
    rooms[host].send("start")
    told = {token: one.expect("you", lambda you: you["game"]) for token, one in rooms.items()}
    let_time_pass(Race.objects.get(code=opened["code"]), lifecycle.COUNTDOWN)
    for token, you in told.items():
        table = site.game_socket(Game.objects.get(public_id=you["game"]), token=token)
        table.wait_for(status="playing")
        table.play([["deal"], ["stop"]])
    rooms[host].expect("room", lambda told: told["race"]["phase"] == "finished")
