"""Challenging someone who is not online."""

import re

import pytest
from django.db.models import F
from django.test import Client

from game.privacy.deletion import delete_account
from game.protocol.errors import Refused
from game.races import lobby, matches
from game.races.formats.anytime import AnyTime
from game.races.models import Race
from game.social import challenges, presence, relations
from game.social.models import Challenge
from tests.accounts.visitors import member
from tests.races.staging import STOP, fresh, seated
from tests.social.test_challenges import send, shown
from tools.harness.players import play, room, start_run

pytestmark = pytest.mark.django_db
FORM = "/players/Noël/challenge/"


@pytest.fixture
def zoe():
    return member("Zoé")


@pytest.fixture
def noel():
    return member("Noël")


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def test_the_form_offers_an_any_time_race_unless_they_are_seen_to_be_online(zoe, noel):
    def offered():
        return re.search(r'name="days" value="(\d?)"[^>]* checked', browser_of(zoe).get(FORM).text)[
            1
        ]

    assert offered() == "3"
    presence.renew([noel.pk])
    assert offered() == "3"
    relations.follow(noel.pk, zoe.pk)
    assert offered() == ""


def test_a_friend_finds_it_long_after_and_the_notice_goes_once_they_have_looked(zoe, noel):
    addresses = {browser_of(zoe).post(FORM, {"suits": 2, "days": 3}).url for _ in range(2)}
    race = Race.objects.get()
    assert addresses == {race.get_absolute_url()}
    assert (race.days, race.deal.suits, race.capacity, seated(race)) == (3, 2, 2, [zoe, noel])
    Challenge.objects.update(sent_at=F("sent_at") - challenges.MEMORY)
    race.seats.update(seen_at=F("seen_at") - challenges.MEMORY)
    send(member("Ada"), member("Eve"))  # which prunes old challenges
    assert shown(zoe, noel) == [[], ["pending"]]
    assert race.get_absolute_url() in browser_of(noel).get("/").text
    challenges.accept(Challenge.objects.get(race=race).pk, noel.pk)
    assert (shown(zoe, noel), Race.objects.count()) == ([[], ["accepted"]], 1)
    browser_of(noel).get(race.get_absolute_url())
    assert shown(zoe, noel) == [[], []]


@pytest.mark.parametrize("on_the_notice", [True, False])
def test_declining_frees_the_seat_and_tells_the_challenger(zoe, noel, on_the_notice):
    challenge, race = send(zoe, noel, days=1), Race.objects.get()
    if on_the_notice:
        challenges.decline(challenge, noel.pk)
    else:
        browser_of(noel).post(f"/races/{race}/leave/")
    assert (seated(race), shown(zoe, noel)) == ([zoe], [["declined"], []])


def test_a_live_challenge_leaves_an_any_time_one_alone(zoe, noel):
    send(zoe, noel, days=1)
    race = Race.objects.get()
    challenges.accept(send(zoe, noel), noel.pk)
    challenges.accept(send(noel, zoe), zoe.pk)
    assert (seated(race), shown(noel)) == ([zoe, noel], [["pending", "accepted"]])


@pytest.mark.parametrize("by_the_challenger", [True, False])
def test_a_block_frees_the_unused_seat_and_bars_another(zoe, noel, by_the_challenger):
    send(zoe, noel, days=1)
    race = Race.objects.get()
    play(start_run(race, zoe), [STOP])
    relations.block(*((zoe.pk, noel.pk) if by_the_challenger else (noel.pk, zoe.pk)))
    assert (seated(race), shown(noel)) == ([zoe], [[]])
    with pytest.raises(Refused):
        send(zoe, noel, days=1)


def test_a_challenger_who_leaves_and_sends_again_leaves_only_one_race_behind(zoe, noel):
    send(zoe, noel, days=1)
    first = Race.objects.get()
    lobby.leave(first.pk, zoe.pk)
    assert shown(zoe, noel) == [[], []]
    send(zoe, noel, days=1)
    assert (fresh(first).phase, noel.seats.count()) == ("expired", 1)


def test_a_deleted_friend_leaves_the_challenger_their_race(zoe, noel):
    send(zoe, noel, days=1)
    delete_account(noel)
    assert seated(Race.objects.get(ended_at=None)) == [zoe]


@pytest.mark.parametrize("blocked", [False, True])
def test_a_rematch_is_no_way_round_a_block(zoe, noel, blocked):
    send(zoe, noel, days=1)
    race = Race.objects.get()
    for player in (zoe, noel):
        play(start_run(race, player), [["deal"], STOP])
    if blocked:
        relations.block(noel.pk, zoe.pk)
    rematch = matches.open_next_round(race.pk, zoe.pk, new_match=True)
    assert seated(rematch) == ([zoe] if blocked else [zoe, noel])


def test_a_refusal_says_why_and_opens_nothing(zoe, noel):
    def answer(**fields):
        return browser_of(zoe).post(FORM, {"suits": 1, "days": 3, **fields}).text

    assert "cannot be rated" in answer(rated="on")
    rooms = [room(zoe, days=1) for _ in range(AnyTime.most_open)]
    assert "10 any-time races" in answer()
    assert not Challenge.objects.exists()
    lobby.leave(rooms[0].pk, zoe.pk)
    answer()
    assert "is still open" in answer(days=7)
    assert noel.seats.count() == 1
