"""Tokens on the API, and what they can read and start."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from game.api import views
from game.play import dealing
from game.play.models import Game, Result
from game.races import lobby, matches
from game.races.formats.quick import quick_race
from game.races.models import Race
from game.realtime.plumbing.load import load
from tests.api.programs import Program, bot_account
from tests.leaderboards.history import finished, raced
from tools.harness.players import account, let_time_pass, play, room, running_race

POSTS = ("games/", "races/", "races/222222/join/")


def test_me_says_whose_token_it_is_whatever_the_cookie(bot, ada):
    bot.client.force_login(ada)
    assert bot.get("me/") == {"name": bot.player.username, "bot": True}
    assert Program(ada).get("me/") == {"name": ada.username, "bot": False}
    assert bot.get(f"players/{bot.player}/")["bot"]


@pytest.mark.parametrize("token", ["", "spider_wrong", "é\0"])
def test_a_bad_token_is_never_taken_for_nobody(ada, token):
    program = Program(token=token)
    program.client.force_login(ada)
    for path in ("me/", "leaderboards/"):
        program.get(path, 401)
    program.post("games/", {"suits": 1}, 401)
    assert program.response["WWW-Authenticate"] == "Bearer"


def test_a_proxys_basic_password_is_no_token(client, db):
    assert client.get("/api/v1/races/", headers={"Authorization": "Basic YTpi"}).status_code == 200


def test_neither_a_cookie_nor_a_persons_token_plays(client, ada):
    client.force_login(bot_account())
    assert client.get("/api/v1/me/").status_code == 401
    for path in POSTS:
        assert client.post(f"/api/v1/{path}", {"suits": 1}, "application/json").status_code == 401
        assert Program(ada).post(path, {"suits": 1}, 403)["code"] == "forbidden"
    assert not Game.objects.exists()
    assert not Race.objects.exists()


def test_a_token_opens_no_page(bot):
    assert bot.client.get("/accounts/tokens/").url.startswith("/accounts/login/")


def test_a_page_on_another_origin_may_send_a_token_but_no_cookies(client, db):
    asked = client.options("/api/v1/races/")
    assert (asked.status_code, asked["Access-Control-Allow-Methods"]) == (204, "GET, HEAD, POST")
    assert "Authorization" in asked["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in asked


def test_a_new_game_is_the_forms_and_ends_the_last(bot):
    first = Game.objects.get(public_id=bot.post("games/", {"suits": 2})["id"])
    assert (first.player, first.deal.suits, first.ranked) == (bot.player, 2, True)
    play(first, [["deal"]])
    second = Game.objects.get(public_id=bot.post("games/", {"suits": "1", "seed": " NOËL"})["id"])
    assert (second.deal.seed, second.ranked) == ("noël", False)
    ended = bot.get(f"games/{first.public_id}/")
    assert (ended["outcome"], ended["player"]["bot"]) == ("stopped", True)
    assert not bot.response.cookies


@pytest.mark.parametrize("path", ["games/", "races/"])
def test_a_secret_deal_cannot_be_named(bot, path):
    seed = dealing.picked_deal(1).seed
    assert bot.post(path, {"suits": 1, "seed": seed}, 403)["code"] == "forbidden"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "suits"),
        ({"suits": 3}, "suits"),
        ({"suits": True}, "suits"),
        ({"suits": 1, "seed": ["a"]}, "seed"),
        ({"suits": 1, "seed": "\0"}, "seed"),
        ({"suits": 1, "hints": "no"}, "hints"),
        ({"suits": 1, "capacity": 10**30}, "capacity"),
        ({"suits": 1, "kind": "rated", "days": 3}, "days"),
    ],
)
def test_a_faulty_field_is_named(bot, body, field):
    assert list(bot.post("races/", body, 400)["fields"]) == [field]
    assert not Race.objects.exists()


@pytest.mark.parametrize(
    "body", [b"suits=1", b"[1]", b'{"a": "\xff"}', b'{"a":' + b"[" * 99_999], ids=len
)
def test_a_body_that_is_no_json_object_is_refused(bot, body):
    assert "JSON object" in bot.post("games/", body, 400)["error"]


def test_errors_are_in_english_whatever_the_language(bot):
    bot.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert bot.post("games/", {"suits": 3}, 400)["error"] == "suits: Choose one, two or four suits."


def test_bots_open_find_and_join_a_room(bot):
    terms = {"suits": 2, "listing": "public", "capacity": 2, "hints": True, "minutes": 5}
    code = bot.post("races/", terms)["code"]
    race = Race.objects.get(code=code)
    assert (race.host, race.hints, race.time_limit) == (bot.player, True, timedelta(minutes=5))
    rival = Program(bot_account())
    for _ in range(2):
        assert rival.post(f"races/{code.lower()}/join/", b"", 200)["code"] == code
    [listed] = rival.get("races/")["races"]
    assert (listed["code"], listed["phase"], listed["suits"]) == (code, "lobby", 2)
    assert listed["players"][1] == {"name": rival.player.username, "kind": "account", "bot": True}
    assert Program(bot_account()).post(f"races/{code}/join/", {}, 409)["code"] == "room_full"
    lobby.kick(race.pk, bot.player.pk, race.seats.get(player=rival.player).pk)
    assert rival.post(f"races/{code}/join/", {}, 403)["code"] == "kicked"
    matches.close(race.pk, bot.player.pk)
    for closed in (code, "222222"):
        bot.post(f"races/{closed}/join/", {}, 404)


def test_the_list_has_public_races_that_are_not_over_a_page_at_a_time(bot, ada, bob, monkeypatch):
    monkeypatch.setattr(views, "RACES_PAGE_SIZE", 2)
    room(ada)
    raced(ada, bob, public=True)
    quick_race(ada, 4)
    let_time_pass(running_race(ada, bob, public=True), timedelta(hours=1))
    listed = [
        room(ada, public=True),
        running_race(ada, bob, public=True),
        room(bob, public=True, days=1),
    ]
    first = bot.get("races/")
    second = bot.get(f"races/?before={first['before']}")
    found = [(race["code"], race["phase"]) for race in first["races"] + second["races"]]
    assert found[::-1] == list(
        zip([race.code for race in listed], ["lobby", "racing", "lobby"], strict=True)
    )
    assert second["before"] is None


def test_an_accounts_tokens_share_its_limits(bot, settings):
    settings.ACCOUNT_RATE_LIMITS = {"api": "3/m/user", "api_post": "1/m/user"}
    second = Program(bot.player)
    bot.post("games/", {"suits": 1})
    assert "1 POSTs a minute" in second.post("games/", {"suits": 1}, 429)["error"]
    bot.get("me/")
    second.get("me/", 429)
    assert second.response["Retry-After"] == "60"
    Program(bot_account()).get("me/")


def test_an_overloaded_server_opens_no_room_and_says_so_in_json(bot, monkeypatch):
    monkeypatch.setattr(load, "overloaded", True)
    refused = bot.client.post("/api/v1/races/", {"suits": 1}, "application/json")
    assert (refused.status_code, refused["Retry-After"]) == (503, "15")
    assert refused.json() == {"error": "the server is overloaded"}
    bot.get("me/")


def test_held_is_shown_to_its_player_and_to_moderators_alone(ada, bob):
    game, race = finished(ada), raced(ada, bob)
    Result.objects.filter(game__player=ada).update(held=True)
    moderator, staff = account(), account()
    moderator.user_permissions.add(Permission.objects.get(codename="change_result"))
    for one in (moderator, staff):
        one.is_staff = True
        one.save()

    def told(client):
        answers = [
            client.get(f"/api/v1/{path}")
            for path in (f"games/{game.public_id}/", f"players/{ada}/games/", f"races/{race.code}/")
        ]
        for answer in answers:
            assert {"Authorization", "Cookie"} <= set(answer["Vary"].split(", "))
            assert "no-store" in answer.get("Cache-Control", "") or '"held"' not in answer.text
        alone, history, ended = (answer.json() for answer in answers)
        seat = next(one for one in ended["seats"] if one["player"]["name"] == ada.username)
        return {one.get("held") for one in (alone, *history["games"], seat["game"])}

    assert told(Client()) == {None}
    for player, held in ((ada, True), (moderator, True), (bob, None), (staff, None)):
        browser = Client()
        browser.force_login(player)
        assert told(browser) == told(Program(player).client) == {held}
