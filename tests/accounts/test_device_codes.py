"""Continue on another device."""

import pytest
from django.test import Client

from game.accounts.models import User
from game.accounts.sessions import identify
from game.clubs import membership
from game.moderation.voids_and_bans import set_banned
from spider_site.pruning import prune
from tests.accounts.visitors import errors, member, sign_up
from tools.harness import winning
from tools.harness.players import play, room, solo_game

pytestmark = pytest.mark.django_db

CONTINUE = "/accounts/continue/"
REFUSED = ["This code is wrong, has expired, or has been used."]


def guest_of(browser):
    return browser.get("/play/").context["game"].player


def offer(browser):
    return browser.post("/accounts/device-code/").context


def enter(browser, code):
    return browser.post(CONTINUE, {"code": code})


@pytest.fixture
def guest(clock, client):
    return guest_of(client)


def test_a_code_works_once_however_it_is_typed_and_both_devices_go_on(client, guest):
    code, phone = offer(client)["code"], Client()
    enter(phone, f" {code.lower().replace('-', ' ')} ")
    assert guest_of(phone) == guest_of(client) == guest
    assert errors(enter(Client(), code)) == REFUSED


def test_neither_a_preview_nor_its_own_device_spends_the_link(client, guest):
    shown, phone = offer(client), Client()
    Client().head(shown["link"])
    Client(headers={"user-agent": "WhatsApp/2"}).get(shown["link"])
    enter(client, shown["code"])
    enter(phone, phone.get(shown["link"]).context["form"]["code"].value())
    assert guest_of(phone) == guest


def test_a_code_ends_with_its_time_a_newer_code_or_a_ban(clock, client, guest):
    first, second = offer(client)["code"], offer(client)["code"]
    assert errors(enter(Client(), first)) == REFUSED
    clock.advance(minutes=10)
    assert errors(enter(Client(), second)) == REFUSED
    third = offer(client)["code"]
    set_banned(guest, True)
    assert errors(enter(Client(), third)) == REFUSED


def test_guesses_are_throttled(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"enter_device_code": "2/m/ip"}
    assert [enter(Client(), "guess").status_code for _ in range(3)] == [200, 200, 429]


def test_the_other_devices_guest_keeps_games_clubs_seats_names_and_settings(client, guest):
    phone = Client()
    phone.post("/settings/", {"only": "felt", "felt": "wine"})
    other = guest_of(phone)
    won = solo_game(other)
    play(won, winning.ACTIONS)
    club = membership.create_club(other, "Lea B.", name="Spinners")
    race = room(other)
    enter(phone, offer(client)["code"])
    guest.refresh_from_db()
    assert guest_of(phone) == guest
    assert won in guest.games.all()
    for place in (club.owner(), race.seats.get()):
        assert (place.player, place.nickname) == (guest, "Lea B.")
    assert (guest.nickname, guest.preferences["felt"]) == ("Lea B.", "wine")


def test_on_a_device_that_is_signed_in_the_account_takes_the_guests_games(client, guest):
    game, phone = guest.games.get(), Client()
    phone.force_login(zoe := member("Zoé"))
    enter(phone, offer(client)["code"])
    assert guest_of(phone) == zoe
    assert game in zoe.games.all()


def test_signing_up_on_one_device_sends_the_other_to_sign_in(clock, client, guest):
    phone = Client()
    enter(phone, offer(client)["code"])
    sign_up(phone, "Zoé")
    clock.advance(days=30)
    prune()
    assert not identify([client.session.session_key])
    assert "your games moved to that account" in client.get("/play/", follow=True).text
    assert User.objects.count() == 2


def test_an_account_gets_no_code(client):
    client.force_login(member("Zoé"))
    assert client.post("/accounts/device-code/").url == "/accounts/"
