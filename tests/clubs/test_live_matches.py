from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from game.accounts.guests import create_guest
from game.clubs import live_matches, membership
from game.events.planning import Plan
from game.play.models import Deal
from game.races import lifecycle, lobby, matches
from game.races.models import Race
from tests.clubs.staging import member, season
from tests.races.staging import connect, finish, fresh, seated
from tools.harness import winning

TONIGHT = {"kind": "sprint", "when": "2026-06-17T21:00", "zone": "Europe/Paris"}


def test_a_match_started_now_is_listed_until_it_ends_and_scores_nothing(
    club, clock, client, client_of, ann, guest
):
    rooms = {client_of(ann).post(f"{club.path}matches/", {"kind": "classic"}).url for _ in range(2)}
    [match] = live_matches.listed(club)
    guest.nickname = "Elsewhere"
    guest.save()
    rooms.add(client_of(guest).post(f"{club.path}matches/{match.pk}/join/").url)
    race = Race.objects.get()
    assert (rooms, race.host, race.public) == ({race.get_absolute_url()}, ann, False)
    assert [seat.nickname for seat in race.seats.all()] == ["", "Gus"]
    winning.rig(race.deal)
    lobby.start(race.pk, ann.pk)
    clock.advance(seconds=5)
    finish(race, ann)
    clock.advance(minutes=16)
    assert (live_matches.listed(club), season(client, club)) == ([], [])


def test_rooms_opened_and_left_do_not_fill_the_page(club, clock, ann):
    for _ in range(3):
        clock.advance(minutes=1)
        lobby.leave(live_matches.start_now(member(club, ann), "sprint").pk, ann.pk)
    assert len(live_matches.listed(club)) == 1


def test_a_planned_match_has_no_room_until_someone_comes_when_it_is_due(
    club, clock, client_of, ann, bob
):
    for _ in range(2):
        client_of(ann).post(f"{club.path}matches/", TONIGHT)
    match = club.matches.get()
    door = f"{club.path}matches/{match.pk}/join/"
    assert match.event.starts_at == datetime(2026, 6, 17, 19, tzinfo=UTC)
    assert client_of(bob).post(door).url == club.path
    assert not Deal.objects.exists()

    clock.advance(hours=6, minutes=45)
    client_of(bob).post(door)
    first = Race.objects.get()
    assert (first.host, first.goal, first.match.rounds) == (bob, 1, 3)
    lobby.leave(first.pk, bob.pk)
    assert (
        client_of(ann).post(door).url == Race.objects.exclude(pk=first.pk).get().get_absolute_url()
    )
    clock.advance(hours=2)
    lifecycle.sweep()
    assert live_matches.listed(club) == []
    assert client_of(bob).post(door).url == club.path


@pytest.mark.parametrize(
    "when",
    [
        "2026-06-17T13:59",
        "2027-06-18T12:00",
        "2027-03-28T02:30",
        "9999-12-31T23:59",
        "0001-01-01T00:00",
        "soon",
    ],
)
def test_a_time_that_is_past_too_far_or_none_is_refused(club, client_of, ann, when):
    page = client_of(ann).post(f"{club.path}matches/", {**TONIGHT, "when": when})
    assert list(page.context["form"].errors) == ["when"]


def test_ten_can_be_planned_and_the_organiser_or_the_owner_cancels(
    club, clock, client_of, ann, bob, guest
):
    planned = [
        live_matches.plan(
            member(club, bob), "sprint", Plan(starts_at=clock.moment + timedelta(days=days))
        )
        for days in range(1, 11)
    ]
    assert "10 matches planned at most" in client_of(ann).post(f"{club.path}matches/", TONIGHT).text
    for player, match in zip((ann, bob, guest), planned, strict=False):
        client_of(player).post(f"{club.path}matches/{match.pk}/cancel/")
    assert live_matches.listed(club) == planned[2:]


def test_the_calendar_file_keeps_the_name_as_text_and_holds_no_invitation(club, client_of, ann):
    name = "Noël; A,B \\ END:VEVENT <b> 🎄"
    membership.change_settings(club, name)
    client_of(ann).post(f"{club.path}matches/", TONIGHT)
    answer = client_of(ann).get(f"{club.path}matches/{club.matches.get().pk}/match.ics")
    [event] = Calendar.from_ical(answer.content).events
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert event["summary"] == f"{name}: Spider Solitaire match"
    assert b"DTSTART:20260617T190000Z" in answer.content
    assert event["url"] == f"http://testserver/clubs/{club.key}/"
    assert "<b>" not in client_of(ann).get(club.path).text


def start(race, clock):
    winning.rig(race.deal)
    lobby.start(race.pk, race.host_id)
    clock.advance(seconds=5)
    return race


@pytest.fixture
def due_soon(club, clock, ann):
    return live_matches.plan(
        member(club, ann), "sprint", Plan(starts_at=clock.moment + timedelta(minutes=14))
    )


@pytest.fixture
def early_room(club, due_soon, ann, bob):
    live_matches.enter(due_soon, member(club, ann))
    return live_matches.enter(due_soon, member(club, bob))


@pytest.mark.parametrize("ending", ["unplayed", "mid-round", "after a round", "deserted"])
def test_a_match_opened_early_and_ended_is_on_at_its_time(
    club, clock, client_of, ann, guest, due_soon, early_room, ending
):
    if ending != "unplayed":
        start(early_room, clock)
    if ending in ("after a round", "deserted"):
        finish(early_room, ann)
    if ending != "deserted":
        matches.close(early_room.pk, ann.pk)
    for wait in (0, 14, 30):
        clock.advance(minutes=wait)
        assert live_matches.listed(club) == [due_soon]
    assert "A match to join" in client_of(guest).get("/").text
    room = live_matches.enter(due_soon, member(club, guest))
    assert (room.phase, seated(room)) == ("lobby", [guest])


def test_those_who_began_early_and_are_still_there_are_joined(
    club, clock, ann, guest, due_soon, early_room
):
    connect(finish(start(early_room, clock), ann), ann)
    assert live_matches.enter(due_soon, member(club, guest)) == early_room


def test_starting_another_match_leaves_a_planned_one_alone(club, ann, due_soon):
    lobby.leave(live_matches.enter(due_soon, member(club, ann)).pk, ann.pk)
    live_matches.start_now(member(club, ann), "sprint")
    assert due_soon in live_matches.listed(club)


def test_a_member_who_comes_during_the_last_round_watches_it(
    club, clock, ann, guest, due_soon, early_room
):
    clock.advance(minutes=15)
    matches.close(start(early_room, clock).pk, ann.pk)
    assert live_matches.enter(due_soon, member(club, guest)) == early_room
    finish(early_room, ann)
    assert live_matches.listed(club) == []


def test_the_page_leads_to_the_present_round_however_long_the_club_plays_again(
    club, clock, client_of, ann, guest, due_soon, early_room
):
    room = early_room
    for hours in (1, 7):
        clock.advance(hours=hours)
        matches.close(finish(start(fresh(room), clock), ann).pk, ann.pk)
        room = matches.open_next_round(room.pk, ann.pk, new_match=True)
        assert live_matches.listed(club) == [due_soon]
        assert live_matches.enter(due_soon, member(club, guest)) == room
    assert "A match to join" in client_of(guest).get("/").text
    assert club.path in client_of(guest).get(room.get_absolute_url()).text


def test_a_member_whose_nickname_a_visitor_has_taken_in_the_room_is_numbered(club, ann, guest):
    race = live_matches.start_now(member(club, ann), "classic")
    lobby.join(race.pk, create_guest().pk, "Gus")
    live_matches.enter(club.matches.get(), member(club, guest))
    assert [seat.nickname for seat in race.seats.all()] == ["", "Gus", "Gus 2"]
