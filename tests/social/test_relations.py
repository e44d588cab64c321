import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.guests import create_guest
from game.moderation.voids_and_bans import set_banned
from game.social import presence, relations
from game.social.models import Block, Follow, Presence
from tests.accounts.visitors import member

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe(client):
    client.force_login(account := member("Zoé"))
    return account


@pytest.fixture
def noel():
    return member("Noël")


def follows():
    return set(Follow.objects.values_list("follower__username", "followed__username"))


def test_following_twice_is_following_once_and_can_be_undone(client, zoe, noel):
    for _ in range(2):
        assert client.post("/players/NOËL/follow/").url == noel.get_absolute_url()
    assert follows() == {("Zoé", "Noël")}
    client.post("/players/Noël/unfollow/")
    assert not follows()


def test_a_visitor_is_asked_to_sign_in_and_comes_back_to_the_profile(client, noel):
    assert client.post("/players/Noël/follow/").url.startswith("/accounts/login/?next=/players/No")
    assert not follows()


def test_only_another_live_account_can_be_followed_and_only_by_post(client, zoe, noel):
    member("Banned", is_active=False)
    for name in ("Nobody", "Banned", "a%00b", create_guest().username.replace("#", "%23")):
        assert client.post(f"/players/{name}/follow/").status_code == 404
    assert client.get("/players/Noël/follow/").status_code == 405
    client.post("/players/Zoé/follow/")
    client.post("/players/Zoé/block/")
    assert not follows()
    assert not Block.objects.exists()


def test_a_block_ends_and_bars_following_both_ways_until_it_is_lifted(client, zoe, noel):
    relations.follow(zoe.pk, noel.pk)
    relations.follow(noel.pk, zoe.pk)
    relations.block(noel.pk, zoe.pk)
    client.post("/players/Noël/unblock/")  # not hers to lift
    client.post("/players/Noël/follow/")
    assert not follows()
    assert "You cannot follow or challenge this player." in client.get("/following/").text
    relations.unblock(noel.pk, zoe.pk)
    client.post("/players/Noël/follow/")
    assert follows() == {("Zoé", "Noël")}


def test_a_block_is_asked_about_first_and_then_said_to_be_done(client, zoe, noel):
    assert "Block Noël?" in client.get("/players/noël/block/").text
    assert client.get("/players/Zoé/block/").url == zoe.get_absolute_url()
    assert not Block.objects.exists()
    assert "You have blocked Noël." in client.post("/players/Noël/block/", follow=True).text
    assert Block.objects.get().blocked == noel


@pytest.mark.parametrize(("verb", "model"), [("follow", Follow), ("block", Block)])
def test_either_can_be_undone_after_the_other_player_is_banned(client, zoe, noel, verb, model):
    client.post(f"/players/Noël/{verb}/")
    set_banned(noel, True)
    assert model.objects.exists()
    assert client.post(f"/players/Noël/un{verb}/", follow=True).status_code == 200
    assert not model.objects.exists()


def test_there_is_a_limit_to_how_many_one_follows(client, zoe, noel, monkeypatch):
    monkeypatch.setattr(relations, "MAX_FOLLOWS", 1)
    relations.follow(zoe.pk, member("Ada").pk)
    client.post("/players/Noël/follow/")
    assert follows() == {("Zoé", "Ada")}
    assert "Unfollow someone first" in client.get("/following/").text
    set_banned(Follow.objects.get().followed, True)  # so she is no longer listed
    client.post("/players/Noël/follow/")
    assert ("Zoé", "Noël") in follows()


def test_the_list_puts_those_online_first_in_a_fixed_number_of_queries(client, zoe):
    with CaptureQueriesContext(connection) as empty:
        client.get("/following/")
    queries = len(empty)
    ada, bea, cid, dan = people = [member(name) for name in ("Ada", "Bea", "Cid", "Dan")]
    for person in people:
        relations.follow(zoe.pk, person.pk)
    for person in (bea, cid):
        relations.follow(person.pk, zoe.pk)
    presence.renew([ada.pk, bea.pk, cid.pk])
    Presence.objects.filter(player=bea).update(lapses_at=timezone.now())
    dan.is_active = False
    dan.save()
    with CaptureQueriesContext(connection) as full:
        listed = client.get("/following/").context["people"]
    assert [(person, person.online) for person in listed] == [
        (cid, True),
        (ada, False),
        (bea, False),
    ]
    assert len(full) == queries


def test_a_player_is_found_by_any_spelling(client, zoe, noel):
    assert client.get("/following/", {"name": " NOËL"}).url == noel.get_absolute_url()
    assert "Nobody has that name." in client.get("/following/", {"name": "Nobody"}).text


def test_a_profile_offers_the_actions_that_apply(rf, zoe, noel):
    def offered(person):
        request = rf.get("/")
        request.user = zoe
        html = render_to_string("social/_actions.html", {"person": person}, request)
        verbs = ("challenge", "follow", "unfollow", "block", "unblock")
        return {verb for verb in verbs if f'/{verb}/"' in html}

    assert offered(noel) == {"challenge", "follow", "block"}
    relations.follow(zoe.pk, noel.pk)
    assert offered(noel) == {"challenge", "unfollow", "block"}
    relations.block(zoe.pk, noel.pk)
    assert offered(noel) == {"unblock"}


def test_a_player_is_online_only_to_those_they_follow(client, zoe, noel):
    def seen_online(browser):
        pages = (noel.get_absolute_url(), "/following/")
        return [">Online<" in browser.get(page).text for page in pages]

    presence.renew([noel.pk])
    relations.follow(zoe.pk, noel.pk)
    assert seen_online(client) == seen_online(Client()) == [False, False]
    assert "is not online" not in client.get("/players/Noël/challenge/").text
    relations.follow(noel.pk, zoe.pk)
    assert seen_online(client) == [True, True]
    relations.block(noel.pk, zoe.pk)
    assert seen_online(client) == [False, False]
