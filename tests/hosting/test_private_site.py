from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.accounts import tokens
from game.accounts.models import User
from game.invitations import inviting
from game.privacy.exporting import export
from game.site_settings.models import SiteSettings
from spider_site import pruning
from spider_site.middleware.private_site import OPEN_TO_ALL
from tests.accounts.visitors import member, sign_in, sign_up
from tools.harness.players import account, room
from tools.harness.routes import Sample, addresses, routes
from tools.harness.sessions import cookie_header, open_session

PRIVATE = {"access": "invited", "notice_en": "Hush", "contact": "Hush"}


def link_of(site):
    return f"/invitation/{site.invitation_token}/"


def test_no_route_shows_anything_to_a_visitor_who_was_not_invited(client, choose):
    sample, stranger = Sample(), account()
    choose(**PRIVATE)
    strangers = [
        {},
        cookie_header(open_session(stranger)),
        {"Authorization": f"Bearer {tokens.issue(stranger, 'mine')}"},
    ]
    assert {route.name for route in routes()} >= OPEN_TO_ALL
    players = User.objects.count()
    for address in addresses(sample):
        for headers in strangers:
            client.cookies.clear()
            answer = client.get(address.path, headers=headers)
            if address.route.name not in OPEN_TO_ALL:
                assert answer.status_code == 403, address.path
            for hidden in (b"Hush", b"/pages/", sample.rival.username.encode()):
                assert hidden not in answer.content.replace(address.path.encode(), b""), (
                    address.path
                )
        if address.route.name not in OPEN_TO_ALL:
            assert Client().post(address.path).status_code == 403, address.path
    assert User.objects.count() == players
    assert client.get("/api/v1/leaderboards/").json()["error"] == "this site is private"
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"


def test_the_link_lets_in_a_guest_and_then_their_account_on_any_device(client, choose):
    link = link_of(choose(**PRIVATE))
    assert "You are invited" in client.get(link).text
    assert client.get("/").status_code == 403
    assert "Hush" in client.post(link, follow=True).text
    assert "public" not in client.get("/preview-en.png")["Cache-Control"]
    sign_up(client, "Zoé")
    sign_in(elsewhere := Client(), "Zoé")
    assert elsewhere.get("/leaderboards/").status_code == 200
    zoe = User.objects.get(username="Zoé")
    with_token = {"Authorization": f"Bearer {tokens.issue(zoe, 'mine')}"}
    assert Client().get("/api/v1/leaderboards/", headers=with_token).status_code == 200
    assert export(zoe)["invited_at"]

    assert link_of(choose(**PRIVATE, replace_link="on")) != link
    assert (Client().post(link).status_code, elsewhere.get("/").status_code) == (404, 200)


@pytest.mark.parametrize("keep_accounts", ["on", ""])
def test_earlier_accounts_stay_if_the_host_says_so_and_guests_need_the_link(
    client, choose, keep_accounts
):
    (earlier := Client()).force_login(member("Zoé"))
    game = client.get("/play/").context["game"]
    link = link_of(choose(**PRIVATE, keep_accounts=keep_accounts))
    assert (earlier.get("/").status_code == 200) == bool(keep_accounts)
    assert client.get("/play/").status_code == 403
    assert client.post("/accounts/export/").json()["games"][0]["id"] == game.public_id
    client.post(link)
    assert client.get("/play/").context["game"].player == game.player


def test_an_invited_guest_who_has_yet_to_play_is_not_pruned(client, choose):
    client.post(link_of(choose(**PRIVATE)))
    User.objects.update(date_joined=timezone.now() - timedelta(days=2))
    pruning.prune()
    assert client.get("/").status_code == 200


def test_open_sockets_close_when_a_site_becomes_private_and_only_the_invited_return(new_site):
    site, invited, stranger = new_site(), account(), account()
    inviting.let_in(invited.pk)
    path = f"/ws/races/{room(invited, public=True).code}/"
    watching = site.socket(path)
    watching.expect("room")
    SiteSettings.objects.update(access="invited")
    assert watching.close_code() == 4500
    for outsider in (None, stranger):
        refused = site.socket(path, outsider)
        assert refused.receive()["message"] == "this site is private"
        assert refused.close_code() == 4403
    site.socket(path, invited).expect("room")
