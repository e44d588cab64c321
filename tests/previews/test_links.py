"""What a chat app makes of a link."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from urllib.robotparser import RobotFileParser

import msgspec
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from game.accounts import nicknames
from game.accounts.guests import create_guest
from game.clubs import deals, membership
from game.dailies import attempts
from game.play import bot_games
from game.play.cast import BOTS
from game.play.models import Result
from game.play.state import LogEntry
from game.protocol.play import Command
from game.races import ghosts, lifecycle, lobby, matches
from tests.races.staging import STOP, finish, finished_race, finished_solo
from tools.harness.players import (
    account,
    game_in,
    let_time_pass,
    play,
    room,
    running_race,
    solo_game,
    start_run,
)
from tools.harness.winning import ACTIONS, rig

pytestmark = pytest.mark.django_db


def chat_app(language="en"):
    return Client(headers={"User-Agent": "WhatsApp/2.23.20.0 A", "Accept-Language": language})


def tags_of(path, client=None):
    page = (client or chat_app()).get(path, follow=True)
    assert page.status_code == 200
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    assert len(found) == len(dict(found))
    return {name: unescape(content) for name, content in found}


def picture(address):
    return chat_app().get(address).content


def is_the_sites_own(page):
    return picture(f"{page}preview-en.png") == picture("/preview-en.png")


def test_a_room_invites_in_the_language_asked_for():
    ann = account()
    path = room(ann, rated=True).get_absolute_url()
    english, french = tags_of(path), tags_of(path, chat_app("fr"))
    assert english["title"] == f"{ann.username} invites you · Join the race"
    assert english["description"].startswith("Spider Solitaire · 1 suit · 10\u00a0min · Rated.")
    assert french["title"] == f"{ann.username} vous invite · Rejoignez la course"
    assert french["url"] == f"http://testserver{path}"
    assert picture(french["image"]) != picture(english["image"])


def test_a_picture_is_as_its_tags_say_and_may_be_kept():
    tags = tags_of("/rules/", chat_app("fr"))
    assert tags["image"].startswith("http://testserver/")
    answer = chat_app().get(tags["image"])
    image = Image.open(BytesIO(answer.content))
    assert (image.format, answer["Content-Type"]) == ("PNG", "image/png")
    assert image.size == (int(tags["image:width"]), int(tags["image:height"])) == (1200, 630)
    assert len(answer.content) < 300_000  # past which WhatsApp shows none
    assert answer["Cache-Control"] == "public, max-age=3600"
    assert picture("/preview-fr.png?headline=Mine") == answer.content
    assert chat_app().get("/preview-de.png").status_code == 404


def test_a_match_invites_until_it_is_over_and_then_has_a_winner():
    ann, bob = account(), account()
    first = running_race(ann, bob, rounds=2, goal=2)
    invitation = tags_of(first.match.get_absolute_url())
    assert invitation["url"] == f"http://testserver{first.match.get_absolute_url()}"
    assert "Join the match · 2 rounds · 1 suit · Sprint to 2 runs" in invitation["image:alt"]
    finish(first, ann)
    assert tags_of(first.match.get_absolute_url()) == invitation
    second = matches.open_next_round(first.pk, ann.pk)
    lobby.join(second.pk, bob.pk)
    assert tags_of(first.match.get_absolute_url())["url"] == invitation["url"]
    assert "wins the race" in tags_of(f"/races/{first.code}/?stay")["title"]
    rig(second.deal)
    lobby.start(second.pk, ann.pk)
    let_time_pass(second, lifecycle.COUNTDOWN)
    finish(second, ann)
    result = tags_of(first.match.get_absolute_url())
    assert result["title"].startswith(f"{ann.username} wins the match")
    assert result["description"] == f"1. {ann.username}, 4 points · 2. {bob.username}, 0 points"


def test_a_finished_race_has_a_new_picture_with_its_first_three():
    players = [account() for _ in range(4)]
    race = running_race(*players)
    before = tags_of(race.get_absolute_url())
    finish(race, players[1])
    after = tags_of(race.get_absolute_url())
    assert "Watch the race" in before["title"]
    assert after["title"].startswith(f"{players[1].username} wins the race")
    assert after["description"].count(" runs of 8") == 3
    assert after["image"] != before["image"]
    assert tags_of(f"/races/{race.code}/replay/")["image:alt"] == after["image:alt"]


@pytest.mark.parametrize(("step_ms", "shown"), [(10, r"0:0\d"), (60_000, "0 runs of 8")])
def test_a_bot_is_credited_only_with_what_it_did_before_the_race_ended(step_ms, shown):
    ann = account()
    race = room(ann)
    actions = msgspec.convert(ACTIONS, list[Command])
    lines = [LogEntry(str(n), action, n * step_ms) for n, action in enumerate(actions, start=1)]
    ghosts.seat_ghost(race.pk, bot_games.store(race.deal, BOTS["pixel"], lines))
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, timedelta(hours=1))
    assert re.match(rf"1\. Pixel \(bot\), {shown}", tags_of(race.get_absolute_url())["description"])


def test_nobody_wins_a_race_that_nobody_played():
    race = running_race(account(), account())
    let_time_pass(race, timedelta(hours=1))
    assert tags_of(race.get_absolute_url())["title"].startswith("Race results")


def test_a_guest_is_marked_and_an_erased_nickname_leaves_the_picture():
    guest = create_guest()
    race = room(guest)
    lobby.join(race.pk, guest.pk, "Zoé")
    named = tags_of(race.get_absolute_url())
    assert named["title"].startswith("Zoé (guest) invites you")
    drawn = picture(named["image"])
    nicknames.erase(guest)
    assert tags_of(race.get_absolute_url())["title"] == "Spider Solitaire · Join the race"
    assert picture(named["image"]) != drawn


def test_a_game_is_live_then_a_result_and_a_ghost():
    game = solo_game(account())
    page, name = game.get_absolute_url(), game.player.username
    assert tags_of(page)["title"] == f"{name}’s game · Watch it live"
    assert is_the_sites_own(f"{page}race/")
    play(game, ACTIONS)
    Result.objects.update(time_ms=187_000)
    for part in ("", "result/", "replay/"):
        assert tags_of(page + part)["title"] == f"{name}’s game · Won in 3:07"
    assert tags_of(f"{page}race/")["image:alt"].startswith(f"Can you beat {name}? · To beat: 3:07")
    Result.objects.update(voided=True)
    assert tags_of(f"{page}result/")["title"] == f"{name}’s game · Voided"


def test_a_daily_names_its_day_and_no_attempt_even_to_its_player(client):
    game = attempts.attempt_today(account(), 1)
    play(game, [["deal"], STOP])
    client.force_login(game.player)
    assert tags_of("/daily/2025-08-01/", chat_app("fr"))["title"] == "Donne du jour · 1er août 2025"
    assert tags_of("/daily/")["title"].endswith(str(timezone.now().year))
    assert tags_of(f"{game.get_absolute_url()}result/", client)["title"] == tags_of("/")["title"]
    assert is_the_sites_own(game.get_absolute_url())


def test_an_open_anytime_race_says_nothing_of_its_runs(client):
    ann = account()
    race = room(ann, account(), days=1)
    page = race.get_absolute_url()
    before = tags_of(page)
    game = start_run(race, ann)
    play(game, ACTIONS)
    client.force_login(ann)
    assert "Race when you like" in before["title"]
    assert tags_of(page) == tags_of(page, client) == before
    assert tags_of(f"{page}replay/", client)["title"] == tags_of("/")["title"]
    for hidden in (f"{page}replay/", game.get_absolute_url(), f"{game.get_absolute_url()}race/"):
        assert is_the_sites_own(hidden)


def test_a_clubs_race_looks_like_none_even_to_a_member(client):
    ann = account()
    club = membership.create_club(ann, name="Cousins")
    race = deals.start_attempt(club, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, ann), [["deal"], STOP])
    deals.close_all(club)
    client.force_login(ann)
    for page in (race.get_absolute_url(), f"/races/{race.code}/replay/"):
        assert tags_of(page, client)["title"] == tags_of("/")["title"]
        assert is_the_sites_own(page)


@pytest.mark.parametrize("page", ["/races/BCDFGH/", "/races/%00/", "/games/unknown/race/"])
def test_what_is_gone_has_the_sites_picture(page):
    assert is_the_sites_own(page)


def test_a_preview_writes_nothing():
    game = finished_solo(account()).get_absolute_url()
    races = [room(account(), **terms) for terms in ({}, {"rounds": 3}, {"days": 1})]
    races.append(finished_race(account(), account()))
    links = [race.invitation_url for race in races]
    chat_app().get("/api/v1/leaderboards/")  # which brings the tables up to date
    client = chat_app()
    with CaptureQueriesContext(connection) as queries:
        for link in (*links, game, f"{game}race/", f"{game}replay/", "/daily/", "/play/"):
            assert client.get(tags_of(link, client)["image"]).status_code == 200
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "WITH"}
    assert "sessionid" not in client.cookies


def test_previewers_that_obey_robots_txt_may_fetch_a_game_and_search_engines_may_not(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    assert rules.can_fetch("Twitterbot/1.0", "/games/abc/race/")
    assert not rules.can_fetch("Googlebot", "/games/abc/race/")
