"""Notices on the site, and the page of choices."""

import re

from game.accounts import nicknames
from game.accounts.guests import create_guest
from game.accounts.models import User
from game.notices.models import Destination
from game.races import lobby
from tests.accounts.visitors import member
from tests.notices.causes import challenge, run
from tools.harness.players import room


def ticked(page):
    return set(re.findall(r'name="(\w+)" value="(\w+)"[^>]* checked', page.text))


def test_a_visit_makes_no_guest_and_turns_nothing_on(db, client):
    assert {name for name, _ in ticked(client.get("/notices/"))} == {"site"}
    assert client.get("/notices/choices.json").json()["by_push"] is None
    assert not User.objects.exists()


def test_the_front_page_has_three_rows_of_news_until_they_are_read(ann, bob, client_of):
    races, client = [room(ann, bob, days=3) for _ in range(5)], client_of(bob)
    for race in races:
        run(race, ann)
    page = client.get("/").text
    assert (page.count("</bdi> has played"), "2 more notifications" in page) == (3, True)
    assert client.get("/notices/").text.count("agenda-row unseen") == 5
    page = client.get("/").text
    assert (page.count("</bdi> has played"), page.count("Your turn")) == (0, 5)
    page = client.get("/notices/").text
    assert (page.count("</bdi> has played"), page.count("agenda-row unseen")) == (5, 0)


def test_a_notice_follows_its_rivals_name(ann, client_of):
    race, guest = room(ann, days=1), create_guest()
    lobby.join(race.pk, guest.pk, "<i>Rude")
    run(race, guest)
    assert "<bdi>&lt;i&gt;Rude (guest)</bdi> has played" in client_of(ann).get("/").text
    nicknames.erase(guest)
    assert f"<bdi>Guest {guest.pk}</bdi> has played" in client_of(ann).get("/").text


def test_following_a_notice_clears_it_for_its_reader_alone(ann, client_of):
    boss = client_of(member("Boss", is_staff=True, is_superuser=True))
    nicknames.report(create_guest().pk, "Rude")
    [link] = re.findall(r"/notices/\d+/", boss.get("/").text)
    assert client_of(ann).get(link).url == "/notices/"
    assert boss.get(link).url == "/admin/moderation/reportednickname/"
    assert link not in boss.get("/").text


def test_each_topic_is_set_for_each_channel(ann, bob, subscribe, deliver):
    phone, laptop = subscribe(bob), subscribe(bob, "ghosts")
    pushed = {topic for name, topic in ticked(phone.client.get("/notices/")) if name == "push"}
    assert pushed == {"challenges", "turns", "ghosts"}
    form = {
        "offered": ["site", "push", "mail"],
        "site": "results",
        "push": "turns",
        "mail": "turns",
    }
    page = phone.client.post("/notices/", form, follow=True)
    on_site = {("site", topic) for topic in ("challenges", "club_deals", "results")}
    assert ticked(page) == {*on_site, ("push", "turns")}
    run(room(ann, bob, days=1), ann)
    challenge(ann, bob)
    deliver()
    assert phone.titles == laptop.titles == [f"{ann} has played"]
    assert "has played" not in phone.client.get("/").text
    assert not Destination.objects.filter(transport="mail").exists()


def test_a_choice_that_does_not_exist_is_refused(ann, client_of):
    page = client_of(ann).post("/notices/", {"offered": "site", "site": "gossip"})
    assert (page.status_code, "gossip is not one of" in page.text) == (400, True)
    assert not Destination.objects.exists()
