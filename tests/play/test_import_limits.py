"""Imports and long games cost the other players little, and imports can be taken away."""

import json
from threading import BoundedSemaphore
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game.accounts.models import User
from game.play import import_limits, log, long_work, removing
from game.play.models import Deal, Game, PackedLog
from game.play.state import LogState
from game.privacy import deletion
from spider_site import pruning
from tests.play.test_importing import SHORT, URL, imported, send
from tools.harness.players import account, play, solo_game

pytestmark = pytest.mark.django_db

LONG = SHORT | {"actions": [["deal"], ["undo"]] * (long_work.LONG_LOG // 2)}
ILLEGAL = SHORT | {"actions": [["deal"], ["undo"], ["undo"]]}


@pytest.fixture
def player(client):
    client.force_login(player := account())
    return player


def numbered(number):
    return SHORT | {"seed": f"deal {number}"}


@pytest.mark.parametrize("limit", ["records", "actions"])
def test_with_no_session_a_limit_is_charged_before_any_replay(settings, monkeypatch, limit):
    if limit == "records":
        settings.ACCOUNT_RATE_LIMITS = {"import": "2/h/key"}
    else:
        monkeypatch.setattr(import_limits, "QUOTA", 7)
    assert [send(Client(), ILLEGAL).status_code for _ in range(2)] == [400, 400]
    monkeypatch.delattr(LogState, "after")
    refusal = send(Client(), ILLEGAL)
    assert (refusal.status_code, User.objects.count()) == (429, 0)
    assert "reached the limit" in refusal.text
    assert "&quot;seed&quot;" in refusal.text


def test_the_quota_outlasts_a_restart_and_is_earned_back(client, player, clock, monkeypatch):
    monkeypatch.setattr(import_limits, "QUOTA", 4)
    first, _ = (imported(client, numbered(n)) for n in range(2))
    cache.clear()
    assert send(client, numbered(2)).status_code == 429
    assert imported(client, numbered(0)) == first
    assert send(Client(), numbered(2)).status_code == 302
    clock.advance(days=31)
    assert send(client, numbered(2)).status_code == 302


def test_new_guests_at_one_address_share_a_quota(monkeypatch):
    monkeypatch.setattr(import_limits, "ADDRESS_QUOTA", 2)
    senders = ["192.0.2.1", "192.0.2.1", "192.0.2.2"]
    assert [send(Client(), SHORT, REMOTE_ADDR=ip).status_code for ip in senders] == [302, 429, 302]


def test_a_long_record_is_stored_in_as_few_statements_as_a_short_one(client, player):
    counts = []
    for record in (numbered(0), numbered(1), LONG):
        with CaptureQueriesContext(connection) as queries:
            game = imported(client, record)
        counts.append(len(queries))
    assert counts[1] == counts[2]
    assert len(log.entries_of(game)) == len(LONG["actions"]) + 1


def test_a_long_replay_is_worked_out_once(client, django_assert_max_num_queries):
    path = f"{imported(client, LONG).get_absolute_url()}replay.json"
    first = Client().get(path).json()
    with django_assert_max_num_queries(1):
        assert Client().get(path).json() == first
    assert [action for _, action in first["actions"]] == LONG["actions"]


def test_when_the_queue_is_full_only_long_work_is_turned_away(client, monkeypatch):
    short, long = (imported(client, record).get_absolute_url() for record in (SHORT, LONG))
    monkeypatch.setattr(long_work, "_places", BoundedSemaphore(1))
    pages = ("", "replay/", "replay.json", "record.json")
    with long_work.one_at_a_time():
        assert {client.get(short + page).status_code for page in pages} == {200}
        refusals = [client.get(long + page) for page in pages] + [send(client, numbered(0))]
    assert {(one.status_code, one["Retry-After"]) for one in refusals} == {(503, "5")}
    assert {client.get(long + page).status_code for page in pages} == {200}


def test_an_import_is_removed_by_its_owner_alone_and_after_a_question(client, player):
    game, played = imported(client, SHORT), solo_game(player)
    play(played, [["deal"], ["stop"]])
    remove = f"{game.get_absolute_url()}remove/"
    assert remove in client.get(f"{game.get_absolute_url()}replay/").text
    assert remove not in Client().get(f"{game.get_absolute_url()}replay/").text
    assert Client().post(remove).status_code == 403
    assert client.post(f"{played.get_absolute_url()}remove/").status_code == 403
    assert "Remove this imported game?" in client.get(remove).text

    page = client.post(remove, follow=True)
    assert ("has been removed" in page.text, page.context["records"][0].played) == (True, 1)
    assert (list(Game.objects.all()), list(Deal.objects.all())) == ([played], [played.deal])
    assert not PackedLog.objects.filter(game=game.pk).exists()


def test_many_imports_go_in_several_transactions(client, player, monkeypatch):
    monkeypatch.setattr(removing, "MAX_ACTIONS", 4)
    for number in range(5):
        imported(client, numbered(number))
    with CaptureQueriesContext(connection) as queries:
        removing.remove_imports(player.games.all())
    assert sum(query["sql"].startswith("SAVEPOINT") for query in queries) == 3
    assert [model.objects.count() for model in (Game, PackedLog, Deal)] == [0, 0, 0]


def test_imports_go_with_their_owners_account(client, player):
    imported(client, SHORT)
    deletion.delete_account(player)
    assert [model.objects.count() for model in (Game, PackedLog, Deal)] == [0, 0, 0]


def test_a_long_url_encoded_form_is_read_whole(client):
    form = urlencode({"record": json.dumps(LONG, indent=8)})
    assert len(form) > 64 * 1024
    client.post(URL, form, content_type="application/x-www-form-urlencoded")
    assert Game.objects.get().result.moves == len(LONG["actions"])


def test_imports_that_have_lost_their_owner_are_pruned(client, player):
    imported(client, SHORT)
    kept = imported(Client(), SHORT)
    player.delete()
    pruning.prune()
    assert list(Game.objects.all()) == [kept]
