import json
import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from game.accounts.models import User
from game.engine import seeds
from game.engine.deals import deal
from game.mind.solver.search import solve
from game.play import starting
from game.play.models import Deal
from tools import offline_book
from tools.harness.players import account, play

SESSION = "/offline/session/"


def shells_in(client):
    return json.loads(re.match(r"self.SHELLS=(.*?);", client.get("/service-worker.js").text)[1])


def test_the_kept_pages_are_the_same_for_everyone_and_set_no_cookie(client, db):
    shells = shells_in(client)
    strangers = {language: client.get(page).text for language, (page, *_) in shells.items()}
    player = account()
    User.objects.filter(pk=player.pk).update(preferences={"language": "fr", "theme": "dark"})
    client.force_login(player)
    assert shells_in(client) == shells
    for language, (page, *_) in shells.items():
        kept = client.get(page)
        assert kept.text == strangers[language]
        assert f'<html lang="{language}"' in kept.text
        assert not kept.cookies
        assert not re.search("csrf|data-account", kept.text)


def test_the_worker_keeps_all_that_its_pages_load_and_no_other_page(client, db):
    worker, shells = client.get("/service-worker.js").text, shells_in(client)
    files = set(re.findall(r'url:"/static/(.*?)"', worker))
    assert all(map(finders.find, files))
    assert sum("court-" in name for name in files) == 12
    assert not any(name.startswith("built/race") for name in files)
    for page, *others in shells.values():
        loaded = re.findall(
            r'(?:src|"(?:stylesheet|modulepreload)" href)="(.*?)"', client.get(page).text
        )
        assert loaded
        assert set(loaded) <= {f"/static/{name}" for name in files} | set(others)


def test_another_release_s_page_is_not_answered_with_this_one_s(client, db):
    assert client.get("/offline/?revision=000000000000").status_code == 404


def test_an_unchanged_worker_is_not_sent_again(client, db):
    first = client.get("/service-worker.js")
    assert first["Cache-Control"] == "private, no-cache"
    again = client.get("/service-worker.js", headers={"If-None-Match": first["ETag"]})
    assert again.status_code == 304


def test_a_page_and_the_session_agree_on_who_is_here(client, db):
    def who():
        key = client.get(SESSION).json()["account"]
        assert f'data-account="{key}"' in client.get("/rules/").text
        return key

    assert who() == ""
    assert not User.objects.exists()
    client.get("/play/")
    keys = {who()}
    for player in (account(), account()):
        client.force_login(player)
        keys.add(who())
    assert len(keys) == 3
    assert "" in keys


def pooled_deal():
    seed = seeds.pick_seed()
    return Deal.objects.create(
        seed=seed, fingerprint=seeds.fingerprint(seed), suits=1, grade="easy", pooled=True
    )


def test_the_supply_has_only_spent_deals_that_the_player_has_not_seen(client, db):
    me, deals = account(), [pooled_deal() for _ in range(5)]
    for player in (account(), me, account()):
        play(starting.start_ranked(player, 1), [["deal"], ["stop"]])
    Deal.objects.filter(pk=deals[2].pk).update(revealed_at=timezone.now() + timedelta(hours=1))
    starting.start_ranked(account(), 1)
    client.force_login(me)
    assert client.get(SESSION).json()["deals"] == [
        {"suits": 1, "seed": deals[0].seed, "grade": "easy"}
    ]
    assert list(Deal.objects.filter(pooled=True)) == deals[4:]


def test_the_book_has_every_level_and_its_deals_can_be_won():
    book = json.loads(offline_book.PATH.read_bytes())
    assert list(book) == ["1", "2", "4"]
    for suits, shelves in book.items():
        assert [len(shelf) for shelf in shelves.values()] == [offline_book.DEALS] * 3
        assert solve(deal(f"offline {shelves['hard'][-1]}", int(suits)), float("inf"))


def test_settings_changed_offline_are_stored_but_for_those_that_no_longer_exist(client, db):
    client.force_login(player := account())
    changes = {"difficulty": "hard", "sound": False, "theme": "sepia", "gone": True}
    assert client.post(SESSION, {"settings": json.dumps(changes)}).status_code == 204
    player.refresh_from_db()
    assert player.preferences == {"difficulty": "hard", "sound": False}


@pytest.mark.parametrize("text", ["", "[]", "{", '{"a":' * 100_000], ids=len)
def test_malformed_settings_are_refused_and_make_no_guest(client, db, text):
    assert client.post(SESSION, {"settings": text}).status_code == 400
    assert not User.objects.exists()
