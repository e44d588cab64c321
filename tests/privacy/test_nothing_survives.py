"""After a deletion, no table holds the player's names, address or words."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from game.accounts import nicknames
from game.accounts.models import NicknameReport, User
from game.clubs import deals, membership
from game.leaderboards import upkeep
from game.races import chat, lifecycle, lobby
from game.races.formats.ghost import GhostRace
from tests.accounts.visitors import PASSWORD, member, sign_in, sign_up
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play, room, solo_game

pytestmark = pytest.mark.django_db

MARK = "xyzzy"  # in everything that the player types


def tables_with_mark():
    upkeep.catch_up()
    contents = {"sessions, decoded": [row.get_decoded() for row in Session.objects.all()]}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            contents[table] = cursor.fetchall()
    return [table for table, rows in contents.items() if MARK in repr(rows).lower()]


@pytest.fixture
def moderator():
    browser = Client()
    browser.force_login(member("Boss", is_staff=True, is_superuser=True))
    return browser


def act(moderator, page, action, row):
    form = {"action": action, "_selected_action": row.pk}
    assert moderator.post(f"/admin/{page}/", form).status_code == 302


@pytest.fixture
def guest(client, moderator):
    """`client`'s guest, who has raced, chatted, been reported and played in a club."""
    guest, host = client.get("/play/").context["game"].player, member("Noël")
    play(solo_game(guest), winning.ACTIONS)
    record = {"format": 1, "suits": 1, "seed": "xyzzy seed", "actions": [["deal"]]}
    assert client.post("/games/import/", {"record": json.dumps(record)}).status_code == 302
    race = room(host)
    lobby.join(race.pk, guest.pk, "Xyzzy One")
    for text in ("xyzzy removed", "xyzzy dismissed", "xyzzy kept"):
        chat.say(race.pk, guest.pk, text)
        chat.report(race.pk, race.remarks.get(text=text).pk)
    for action, line in zip(("remove", "keep"), race.remarks.order_by("pk"), strict=False):
        act(moderator, "moderation/reportedline", action, line)
    nicknames.report(guest.pk, "Xyzzy One")
    act(moderator, "moderation/reportednickname", "keep", NicknameReport.objects.get())
    nicknames.report(guest.pk, "Xyzzy Two")
    race.seats.update(ready=True)
    lobby.start(race.pk, host.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, guest), winning.ACTIONS)
    play(game_in(race, host), [["stop"]])
    GhostRace.against(host, game_in(race, guest))
    club = membership.create_club(host, name="Spinners")
    membership.join(club, guest, "Xyzzy Two")
    run = deals.start_attempt(club, guest.pk)
    let_time_pass(run, lifecycle.COUNTDOWN)
    play(game_in(run, guest), [["deal"], ["stop"]])
    deals.close_all(club)
    assert tables_with_mark()
    return guest


def test_a_guest_downloads_their_data_and_deletes_it(client, guest):
    assert "Delete your data" in client.get("/accounts/").text
    data = json.loads(client.post("/accounts/export/").content)
    assert (data["account"]["name"], data["account"]["nickname"]) == (None, "Xyzzy Two")
    assert [club["name"] for club in data["clubs"]] == ["Spinners"]
    assert len(data["chat"]) == 2
    assert "cannot be undone" in client.get("/accounts/delete/").text
    assert "Your data has been deleted." in client.post("/accounts/delete/", follow=True).text
    assert not User.objects.filter(pk=guest.pk).exists()
    assert tables_with_mark() == []


@pytest.mark.parametrize("by_moderator", [False, True])
def test_an_account_goes_with_the_guest_that_it_was(client, guest, moderator, by_moderator):
    sign_up(client, "Xyzzy", email="xyzzy@example.org")
    account = User.objects.get(username="Xyzzy")
    sign_in(Client(), "Xyzzy")
    page = f"/admin/accounts/user/{account.pk}"
    assert moderator.post(f"{page}/change/", {"username": "O'Xyzzy"}).status_code == 302
    if by_moderator:
        act(moderator, "accounts/user", "ban", account)
        sign_in(Client(), "O'Xyzzy")
        moderator.post(f"{page}/delete/", {"post": "yes"})
    else:
        client.post("/accounts/delete/", {"password": PASSWORD})
    assert tables_with_mark() == []


def test_an_upgrade_erases_what_earlier_releases_kept():
    session = SessionStore()
    session.update({"guest": 7, "account_authentication_methods": [{"username": "Xyzzy"}]})
    session.create()
    LogEntry.objects.create(
        user=member("Boss"),
        content_type=ContentType.objects.get_for_model(User),
        object_id="7",
        object_repr="Xyzzy",
        action_flag=CHANGE,
    )
    import_module("game.accounts.migrations.0004_sessions_without_names").forget_names(apps, None)
    history = import_module("game.moderation.migrations.0003_history_without_words")
    history.name_rows_by_number(apps, None)
    assert tables_with_mark() == []
    assert Session.objects.get().get_decoded() == {"guest": 7}
    assert LogEntry.objects.get().object_repr == "user 7"
