"""A guest is known by a cookie alone, which other sites on the host can see and change."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.accounts.cookies import KEYS_COOKIE, MAX_KEYS
from game.accounts.guests import create_guest
from tests.accounts.visitors import member, sign_in
from tools.harness.sessions import open_session

pytestmark = pytest.mark.django_db

FOREIGN = "f" * 32


def guest_of(browser):
    return browser.get("/play/").context["game"].player


def listed(browser):
    return browser.cookies[KEYS_COOKIE].value.split(".")


def test_a_guest_outlasts_a_site_that_deletes_sessionid(client):
    guest = guest_of(client)
    del client.cookies["sessionid"]
    assert guest_of(client) == guest


def test_another_sites_sessionid_is_ignored_and_left_alone(client):
    guest = guest_of(client)
    client.cookies["sessionid"] = FOREIGN
    assert guest_of(client) == guest
    member("Zoé")
    sign_in(client, "Zoé")
    assert client.get("/accounts/").context["user"].username == "Zoé"
    client.post("/accounts/logout/")
    assert client.get("/accounts/").status_code == 302
    assert client.cookies["sessionid"].value == FOREIGN


def test_a_browser_of_an_earlier_release_is_protected_from_its_first_visit(client):
    guest = create_guest()
    client.cookies["sessionid"] = open_session(guest)
    client.get("/rules/")
    del client.cookies["sessionid"]
    assert guest_of(client) == guest
    assert KEYS_COOKIE not in client.get("/rules/").cookies


def test_a_program_with_a_lapsed_sessionid_is_given_a_new_one(client):
    client.cookies["sessionid"] = FOREIGN
    guest = guest_of(client)
    program = Client()
    program.cookies["sessionid"] = client.cookies["sessionid"].value
    assert guest_of(program) == guest


@pytest.mark.parametrize("earlier_release", [False, True])
def test_a_guest_outlasts_a_visit_to_another_spider_database(client, earlier_release):
    """Which is a second site on the host, or this one before its back-up is restored."""
    guest, row = guest_of(client), Session.objects.get()
    if earlier_release:
        del client.cookies[KEYS_COOKIE]
    Session.objects.all().delete()
    assert not client.get("/rules/").cookies.keys() & {"sessionid", KEYS_COOKIE}
    assert guest_of(client) != guest
    Session.objects.all().delete()
    row.save()
    assert guest_of(client) == guest


def test_a_session_signed_with_another_key_is_kept_until_that_key_is_back(client, settings):
    guest, stored = guest_of(client), Session.objects.values().get()
    right_key, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    assert guest_of(client) != guest
    member("Zoé")
    sign_in(client, "Zoé")
    client.post("/accounts/logout/")
    assert Session.objects.values().get() == stored
    settings.SECRET_KEY = right_key
    assert guest_of(client) == guest


def test_signing_out_drops_only_this_sites_key_and_the_list_is_bounded(client):
    others = [f"{number:032}" for number in range(2 * MAX_KEYS)]
    client.cookies[KEYS_COOKIE] = ".".join(others)
    member("Zoé")
    sign_in(client, "Zoé")
    assert listed(client) == [client.session.session_key, *others[: MAX_KEYS - 1]]
    client.post("/accounts/logout/")
    assert listed(client) == others[: MAX_KEYS - 1]


def test_https_is_demanded_for_this_name_only(client, settings):
    settings.SECURE_HSTS_SECONDS = 60
    assert client.get("/rules/", secure=True)["Strict-Transport-Security"] == "max-age=60"
