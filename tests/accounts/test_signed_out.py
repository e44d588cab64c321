"""A session that was ended from elsewhere is told so, and never silently becomes a new guest."""

import pytest
from django.test import Client

from game.accounts.models import User
from game.accounts.sessions import identify
from game.moderation.voids_and_bans import set_banned
from game.privacy.deletion import delete_account
from tests.accounts.visitors import member, sign_in

pytestmark = pytest.mark.django_db

PAGE = "/accounts/signed-out/"


def change_password(account):
    account.set_password("a new secret")
    account.save()


def ban(player):
    set_banned(player, True)


@pytest.fixture
def zoe(client):
    client.force_login(account := member("Zoé"))
    return account


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        (change_password, "Your password was changed"),
        (ban, "has banned you"),
        (delete_account, "has been deleted"),
    ],
)
def test_every_tab_is_told_why_and_may_go_on_as_a_guest(client, zoe, end, reason):
    client.get("/play/")
    end(zoe)
    for path, headers in (("/play/", {}), ("/watch/", {"accept": "text/html"})):
        page = client.get(path, headers=headers, follow=True)
        assert "You have been signed out" in page.text
        assert reason in page.text
        assert page.context["next"] == path
    assert not User.objects.filter(is_guest=True).exists()
    game = client.post(PAGE, {"next": "/play/"}, follow=True).context["game"]
    key = client.session.session_key
    assert identify([key]) == {key: game.player_id}


def test_signing_in_again_leads_back_to_the_same_cards(client, zoe):
    game = client.get("/play/").context["game"]
    change_password(zoe)
    assert 'href="/accounts/login/?next=/play/"' in client.get("/play/", follow=True).text
    sign_in(client, "Zoé", "a new secret")
    assert client.get(PAGE, {"next": "/play/"}, follow=True).context["game"] == game


def test_a_banned_guest_is_told_too(client):
    ban(client.get("/play/").context["game"].player)
    assert "has banned you" in client.get("/play/", follow=True).text


def test_what_a_script_posts_is_refused_and_not_given_to_a_new_guest(client, zoe):
    change_password(zoe)
    assert client.post("/offline/session/", {"settings": "{}"}).status_code == 403
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("onward", ["https://elsewhere.example/", "//elsewhere.example", "/\n", ""])
def test_the_way_back_stays_on_the_site(onward):
    assert Client().post(PAGE, {"next": onward}).url == "/"
