"""A club's notices to its members and to its channel, and reminders of its events."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.guests import create_guest
from game.clubs import deals, live_matches, membership
from game.clubs.models import Club
from game.clubs.notices import remind_of_closing_deals
from game.events.notices import announce_starting_events
from game.events.planning import Plan
from game.notices import outbound
from game.notices.models import Destination
from game.races import lifecycle
from tests.accounts.visitors import errors, member
from tests.races.staging import STOP, connect
from tools.harness import winning
from tools.harness.players import game_in, play

NAME = "@everyone <!channel> *a* & b"


@pytest.fixture
def club(ann, bob, clock):
    club = membership.create_club(ann, name=NAME, zone="Europe/Paris")
    membership.join(club, bob)
    return club


@pytest.fixture
def channel(club, ann, client_of, service, deliver):
    """Returns the posts so far, of which the first is the greeting."""
    client_of(ann).post(f"{club.path}webhook/", {"url": f"{service.url}/hook"})
    deliver()
    return lambda: [json.loads(post.body) for post in service.posts["/hook"]]


@pytest.fixture
def play_deal(club, clock):
    def attempt(player, moves=2):
        winning.rig(deals.get_or_open(club).race.deal)
        race = deals.start_attempt(club, player.pk)
        clock.advance(seconds=lifecycle.COUNTDOWN.total_seconds())
        play(game_in(race, player), [*winning.ACTIONS[:moves], STOP])
        return race

    return attempt


@pytest.fixture
def pass_time(clock, deliver):
    """With the periodic jobs, of which each runs twice, as on a site with two processes."""

    def until(**span):
        clock.advance(**span)
        for job in 2 * (lifecycle.sweep, announce_starting_events, remind_of_closing_deals):
            job()
        live_matches.move_on_repeats()
        deliver()

    return until


def plan(club, player, **chosen):
    chosen = Plan("Cup", timezone.now() + timedelta(hours=13), **chosen)  # 03:00 in Paris
    return live_matches.plan(club.members.get(player=player), "sprint", chosen)


def test_the_greeting_pings_nobody_and_holds_no_invitation(club, channel):
    [post] = channel()
    assert post["allowed_mentions"] == {"parse": []}
    assert r"@everyone \<!channel\> \*a\* & b" in post["content"]
    assert "@\u200beveryone &lt;!channel&gt; *a* &amp; b" in post["text"]
    assert f"http://testserver/clubs/{club.key}/webhook/" in post["text"]
    assert club.secret not in str(post)


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("https://discord.com/api/webhooks/1/a-b_c?thread_id=2", "content"),
        ("https://hooks.slack.com/services/T0/B0/x", "text"),
    ],
)
def test_each_service_gets_its_own_form(club, ann, client_of, deliver, monkeypatch, url, field):
    posts = []
    monkeypatch.setattr(outbound, "post", lambda to, known, body, _: posts.append((to, body)))
    client_of(ann).post(f"{club.path}webhook/", {"url": url})
    deliver()
    [(address, body)] = posts
    assert (address, json.loads(body).keys() & {"content", "text"}) == (url, {field})


@pytest.mark.parametrize(
    "url",
    [
        "",
        "discord.com/api/webhooks/1/x",
        "http://discord.com/api/webhooks/1/x",
        "https://discord.com/api/users/@me",
        "https://discord.com/api/webhooks/../users",
        "https://discord.com.example.org/api/webhooks/1/x",
        "https://hooks.slack.com@example.org/services/x",
        "https://fcm.googleapis.com/fcm/send/x",
        "http://localhost/hook",
    ],
)
def test_any_other_address_is_refused_beside_its_field(club, ann, client_of, channel, service, url):
    page = client_of(ann).post(f"{club.path}webhook/", {"url": url})
    assert (len(errors(page)), 'id="id_url_error"' in page.text) == (1, True)
    assert Destination.objects.get().address == f"{service.url}/hook"


def test_only_the_owner_sets_the_webhook_and_nobody_sees_it(club, ann, bob, client_of, channel):
    page, owner = f"{club.path}webhook/", client_of(ann)
    client_of(bob).post(page, {"remove": ""})
    assert "Stop posting" in owner.get(page).text
    assert "/hook" not in owner.get(page).text + owner.post("/accounts/export/").text
    owner.post(page, {"remove": ""})
    assert not Destination.objects.exists()


def test_an_owner_sends_ten_greetings_an_hour(club, ann, client_of, channel, service):
    form = {"url": f"{service.url}/hook"}
    answers = [client_of(ann).post(f"{club.path}webhook/", form).status_code for _ in range(10)]
    assert answers == [302] * 9 + [429]


def test_the_webhook_goes_with_its_club(club, channel):
    membership.delete_club(club)
    assert not Destination.objects.exists()


def test_the_owner_sees_a_failure_and_a_deleted_webhook_is_dropped(
    club, ann, client_of, service, deliver
):
    page, owner = f"{club.path}webhook/", client_of(ann)
    for status, text in [(400, "did not get through"), (404, "Connect the channel")]:
        service.answers["/hook"] = status, {}
        owner.post(page, {"url": f"{service.url}/hook"})
        deliver()
        assert text in owner.get(page).text


def test_a_deal_is_recalled_in_the_evening_and_its_results_come_when_it_closes(
    club, ann, bob, channel, subscribe, play_deal, pass_time
):
    membership.join(club, guest := create_guest(), "Léa")
    devices = [subscribe(one, "club_deals", "results", zone="Europe/Paris") for one in (ann, bob)]
    play_deal(guest, moves=1)
    race = play_deal(ann, moves=5)
    pass_time(hours=6)
    assert ([device.titles for device in devices], channel()[1:]) == ([[], []], [])
    for _ in range(2):
        pass_time(hours=1)
    assert [one.titles for one in devices] == [[], [f"{NAME}: the deal closes in 3\xa0hours"]]
    [reminder] = channel()[1:]
    assert "2 members have played it." in reminder["text"]
    assert str(ann) not in reminder["text"]
    pass_time(hours=2)
    assert (devices[0].titles, len(devices[1].titles)) == ([f"{NAME}: No. 1 of 2"], 1)
    lines = channel()[2]["text"].splitlines()
    assert lines[0].endswith("Results of Wednesday 17 June")
    assert lines[1:4] == [f"1. {ann}", "2. Léa (guest)", f"http://testserver/races/{race}/"]


def test_a_deal_that_nobody_opens_is_recalled_on_its_days_until_the_member_loses_interest(
    club, bob, channel, subscribe, pass_time
):
    Club.objects.update(every=Club.Every.WEEKDAY)
    device = subscribe(bob, "club_deals", zone="Europe/Paris")
    pass_time(hours=7, minutes=1)
    for _ in range(20):
        pass_time(days=1)
    assert (len(device.messages), len(channel()), club.deals.count()) == (10, 1, 0)


def test_a_member_who_has_left_hears_nothing_more(
    club, ann, bob, subscribe, play_deal, clock, deliver
):
    device = subscribe(bob, "results", "events")
    plan(club, ann).event.reminders.create(player=bob)
    play_deal(bob)
    clock.advance(hours=12, minutes=55)
    lifecycle.sweep()
    announce_starting_events()
    assert bob.notices.count() == 2
    membership.leave(club.members.get(player=bob), barred=True)
    deliver()
    assert device.messages == []


def test_each_date_of_an_event_is_announced_once_even_at_night(
    club, ann, bob, channel, subscribe, pass_time
):
    asked, silent = (subscribe(one, "events", zone="Europe/Paris") for one in (bob, ann))
    match = plan(club, ann, repeat="day")
    asked.client.post(f"{match.path}remind/")
    pass_time(hours=12, minutes=49)
    assert asked.titles == []
    for span in ({"minutes": 1}, {"minutes": 6}, {"hours": 2}, {"hours": 22, "minutes": 5}):
        pass_time(**span)
    assert (asked.titles, silent.titles) == (["Cup starts in 10\xa0minutes", "Cup has started"], [])
    assert asked.messages[0]["url"] == f"http://testserver/clubs/{club.key}/#matches"
    assert [post["text"].splitlines()[0] for post in channel()[1:]] == asked.titles


@pytest.mark.parametrize("why", ["called off", "withdrawn", "in the room"])
def test_a_reminder_is_not_sent_if(club, ann, subscribe, clock, deliver, why):
    device, match = subscribe(ann, "events"), plan(club, ann)
    device.client.post(f"{match.path}remind/")
    clock.advance(hours=12, minutes=55)
    announce_starting_events()
    assert ann.notices.exists()
    if why == "in the room":
        connect(live_matches.enter(match, club.members.get(player=ann)), ann)
    else:
        path = "cancel/" if why == "called off" else "remind/"
        device.client.post(match.path + path, {"stop": "1"})
    deliver()
    assert device.messages == []


def test_moderators_hear_of_a_reported_club(club, bob, client_of, subscribe, deliver):
    membership.create_club(bob, name="Not reported")
    device = subscribe(member("Boss", is_staff=True, is_superuser=True), "reports")
    client_of(bob).post(f"{club.path}report/")
    deliver()
    assert [message["body"] for message in device.messages] == ["Clubs: 1"]
