import re
from datetime import timedelta

import msgspec
import pytest
from django.contrib.auth.hashers import make_password
from django.utils import timezone

from game.accounts import tokens
from game.accounts.models import Token, User
from game.moderation.voids_and_bans import set_banned
from game.privacy import deletion, exporting
from tests.accounts.visitors import PASSWORD, errors, member, sign_in

PAGE = "/accounts/tokens/"


@pytest.fixture
def ann(db, client):
    account = member("Ann")
    client.force_login(account)
    return account


def make(client, name="My script", password=PASSWORD):
    return client.post(PAGE, {"name": name, "password": password})


def test_a_token_is_shown_once_and_is_neither_stored_nor_exported(client, ann):
    shown = make(client)
    [secret] = re.findall(r"spider_\w+", shown.text)
    assert "no-store" in shown["Cache-Control"]
    assert tokens.use(secret).account == ann
    listed = client.get(PAGE).text
    assert "My script" in listed
    assert "spider_" not in listed
    stored = Token.objects.values().get()
    assert secret.removeprefix("spider_") not in f"{stored} {dict(client.session)}"
    exported = exporting.export(ann)
    assert [token["name"] for token in exported["tokens"]] == ["My script"]
    assert stored["digest"] not in msgspec.json.encode(exported).decode()


def test_only_wrong_passwords_lock_the_form(client, ann):
    assert [make(client).status_code for _ in range(6)] == [200] * 6
    for _ in range(5):
        assert errors(make(client, password="a guess")) == ["That is not your password."]
    assert make(client).status_code == 429
    assert client.post("/accounts/bot/", {"password": PASSWORD}).status_code == 429
    assert ann.tokens.count() == 6


def test_a_guest_is_asked_to_sign_in(client, db):
    client.get("/play/")
    assert make(client).url.startswith("/accounts/login/")


def test_an_account_has_only_so_many(client, ann, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    make(client)
    assert errors(make(client)) == ["You have too many tokens. Revoke one first."]


def test_its_use_is_listed_and_written_once_a_minute(client, ann, django_assert_max_num_queries):
    secret = tokens.issue(ann, "a")
    assert "Never used" in client.get(PAGE).text
    tokens.use(secret)
    with django_assert_max_num_queries(1):
        tokens.use(secret)
    Token.objects.update(last_used_at=timezone.now() - timedelta(hours=2))
    assert "Last used 2\u00a0hours ago" in client.get(PAGE).text
    tokens.use(secret)
    assert "Last used 0\u00a0minutes ago" in client.get(PAGE).text


def test_only_its_own_account_revokes_it(client, ann):
    own, other = tokens.issue(ann, "a"), tokens.issue(member("Bob"), "b")
    for pk in Token.objects.values_list("pk", flat=True):
        assert client.post(f"{PAGE}{pk}/revoke/").url == PAGE
    assert (tokens.use(own), tokens.use(other).name) == (None, "b")


def test_revoking_asks_first(client, ann):
    secret = tokens.issue(ann, "My script")
    address = f"{PAGE}{ann.tokens.get().pk}/revoke/"
    assert f'href="{address}"' in client.get(PAGE).text
    question = client.get(address).text
    assert "Revoke this token?" in question
    assert "My script" in question
    assert tokens.use(secret)


def test_a_new_password_revokes_it(client, ann):
    secret = tokens.issue(ann, "a")
    change = {"oldpassword": PASSWORD, "password1": "another long phrase"}
    client.post("/accounts/password/change/", change)
    assert tokens.use(secret) is None


def test_rehashing_the_same_password_does_not(client, db):
    ann = User.objects.create(username="Ann", password=make_password(PASSWORD, salt="short"))
    secret = tokens.issue(ann, "a")
    sign_in(client, "Ann")
    assert tokens.use(secret).account.password != ann.password


def test_it_stops_for_as_long_as_a_ban_and_goes_with_the_account(ann):
    secret = tokens.issue(ann, "a")
    set_banned(ann, True)
    assert tokens.use(secret) is None
    set_banned(ann, False)
    assert tokens.use(secret)
    deletion.delete_account(ann)
    assert not Token.objects.exists()
