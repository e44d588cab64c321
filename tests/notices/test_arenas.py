"""An arena's reminders and results, for its players and for its club's channel."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.arenas import chat, entering, lifecycle
from game.arenas.models import Entrant
from game.clubs import membership
from game.events.notices import announce_starting_events
from game.events.planning import Plan
from tests.accounts.visitors import member
from tests.notices.test_clubs import channel, club  # noqa: F401
from tools.harness import winning
from tools.harness.arenas import arena_of, duel
from tools.harness.players import game_in, play


@pytest.fixture
def pass_time(clock, deliver):
    def until(**span):
        clock.advance(**span)
        for job in 2 * (lifecycle.sweep, announce_starting_events):
            job()
        deliver()

    return until


def in_an_hour(**chosen):
    return Plan("Cup", timezone.now() + timedelta(hours=1), **chosen)


def win(arena, winner, loser):
    race = duel(arena, winner, loser)
    play(game_in(race, winner), winning.ACTIONS[:1])
    entering.leave(arena.pk, loser.pk)
    play(game_in(race, winner), [["stop"]])


def be_there(player, minutes):
    until = timezone.now() + timedelta(minutes=minutes)
    Entrant.objects.filter(player=player).update(present_until=until)


def test_each_date_is_recalled_to_those_who_asked(club, ann, bob, channel, subscribe, pass_time):  # noqa: F811
    asked, silent = (subscribe(one, "events") for one in (bob, ann))
    arena = arena_of(ann, plan=in_an_hour(repeat="day"), club=club)
    asked.client.post(f"{arena.path}remind/")
    for span in ({"minutes": 50}, {"minutes": 5}, {"hours": 1}, {"hours": 23}):
        pass_time(**span)
    titles = ["Cup starts in 10\xa0minutes", "Cup starts in 5\xa0minutes"]
    assert (asked.titles, silent.titles) == (titles, [])
    assert asked.messages[0]["url"] == f"http://testserver{arena.path}"
    assert [post["text"].splitlines()[0] for post in channel()[1:]] == titles


@pytest.mark.parametrize("why", ["called off", "there", "removed", "left the club"])
def test_a_reminder_is_not_sent_if(club, ann, bob, subscribe, clock, deliver, why):  # noqa: F811
    device, arena = subscribe(bob, "events"), arena_of(ann, bob, plan=in_an_hour(), club=club)
    device.client.post(f"{arena.path}remind/")
    clock.advance(minutes=55)
    announce_starting_events()
    assert bob.notices.exists()
    {
        "called off": lambda: lifecycle.call_off(arena.pk),
        "there": lambda: be_there(bob, 1),
        "removed": lambda: entering.remove(arena, ann.pk, arena.entrants.get().pk),
        "left the club": lambda: membership.leave(club.members.get(player=bob)),
    }[why]()
    deliver()
    assert device.messages == []


@pytest.mark.parametrize("stays", [False, True])
def test_a_player_who_was_there_ten_minutes_before_is_called_back_if_they_go(
    ann, bob, subscribe, pass_time, stays
):
    device, arena = subscribe(bob, "events"), arena_of(ann, bob, plan=in_an_hour())
    device.client.post(f"{arena.path}remind/")
    be_there(bob, 70 if stays else 52)
    for minutes in (50, 5, 4, 2):
        pass_time(minutes=minutes)
    assert device.titles == ([] if stays else ["Cup starts in 1\xa0minute"])


def test_a_reminder_asked_for_late_waits_for_the_last_minute(ann, bob, subscribe, clock, pass_time):
    device, arena = subscribe(bob, "events"), arena_of(ann, plan=in_an_hour())
    clock.advance(minutes=52)
    device.client.post(f"{arena.path}remind/")
    for minutes in (0, 7, 2):
        pass_time(minutes=minutes)
    assert device.titles == ["Cup starts in 1\xa0minute"]


def test_results_go_to_those_who_played_and_went(club, ann, bob, cy, channel, subscribe, pass_time):  # noqa: F811
    membership.join(club, cy)
    membership.join(club, idle := member("Idle"))
    arena = arena_of(ann, ann, bob, cy, idle, club=club)
    devices = [subscribe(one, "results") for one in (ann, bob, cy, idle)]
    win(arena, bob, ann)
    win(arena, bob, cy)
    be_there(cy, 31)
    pass_time(minutes=30)
    assert [device.titles for device in devices] == [
        ["Spinners: No. 2 of 4"],
        ["Spinners: No. 1 of 4"],
        [],
        [],
    ]
    lines = channel()[-1]["text"].splitlines()
    assert lines[:2] == ["Spinners · Arena results", f"1. {bob}, 2 points"]
    client = devices[1].client
    assert "No. 1 of 4" in client.get("/").text
    client.get(arena.path)
    assert "No. 1 of 4" not in client.get("/").text


def test_moderators_hear_of_a_reported_name_or_line(ann, bob, client_of, subscribe, deliver):
    arena_of(bob)
    arena = arena_of(ann, bob)
    device = subscribe(member("Boss", is_staff=True, is_superuser=True), "reports")
    client_of(bob).post(f"{arena.path}report/")
    chat.say(arena, ann.pk, text="Rude")
    chat.report(arena.pk, arena.remarks.get().pk)
    deliver()
    [message] = device.messages
    assert message["body"] == "Arenas: 1 · Reported chat (Arenas): 1"
