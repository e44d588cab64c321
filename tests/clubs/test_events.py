"""A club's planned matches as events, its weekdays, and its pinned message."""

from datetime import UTC, datetime

import pytest

from game.accounts.guests import merge
from game.clubs import deals, live_matches, membership
from game.events import views
from game.events.models import Event, Reminder
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.races import lifecycle
from game.social import relations
from tests.clubs.staging import api, member, remove

WEEKLY = {
    "kind": "sprint",
    "when": "2026-06-17T21:00",
    "zone": "Europe/Paris",
    "repeat": "week",
    "title": "  Soirée <b>du</b>  mercredi ",
}


@pytest.fixture
def match(club, client_of, ann):
    client_of(ann).post(f"{club.path}matches/", WEEKLY)
    return club.matches.get()


def test_a_title_shows_as_text_on_the_page_and_in_the_calendar(club, match, client_of, bob):
    assert "Soirée &lt;b&gt;du&lt;/b&gt; mercredi" in client_of(bob).get(club.path).text
    calendar = client_of(bob).get(f"{match.path}match.ics").text
    assert "SUMMARY:Soirée <b>du</b> mercredi" in calendar
    assert "RRULE:FREQ=WEEKLY" in calendar


def test_a_repeating_match_moves_on_once_it_is_over_and_gets_a_new_room(club, clock, match, bob):
    clock.advance(hours=7)
    first_room = live_matches.enter(match, member(club, bob))
    live_matches.move_on_repeats()
    assert club.matches.get().race == first_room
    clock.advance(days=20)
    lifecycle.sweep()
    live_matches.move_on_repeats()
    [moved] = live_matches.listed(club)
    assert (moved, moved.race) == (match, None)
    assert moved.event.starts_at == datetime(2026, 7, 8, 19, tzinfo=UTC)


def test_a_reminder_is_asked_for_once_and_stopped(club, match, client_of, guest):
    for _ in range(2):
        client_of(guest).post(f"{match.path}remind/")
    assert [one["title"] for one in export(guest)["reminders"]] == [match.title]
    assert 'name="stop"' in client_of(guest).get(club.path).text
    client_of(guest).post(f"{match.path}remind/", {"stop": 1})
    assert not Reminder.objects.exists()


def test_a_player_has_only_so_many_reminders(club, match, client_of, bob, monkeypatch):
    monkeypatch.setattr(views, "MAX_REMINDERS", 0)
    assert "0 events at most" in client_of(bob).post(f"{match.path}remind/", follow=True).text
    assert not Reminder.objects.exists()


def test_a_reminder_follows_a_guest_and_ends_with_their_membership(
    club, match, client_of, guest, bob
):
    for player in (guest, bob):
        client_of(player).post(f"{match.path}remind/")
    merge(guest, bob)
    assert Reminder.objects.get().player == bob
    remove(club, bob)
    assert not Reminder.objects.exists()


def test_an_event_goes_with_its_club(club, match):
    membership.delete_club(club)
    assert not Event.objects.exists()


def test_a_club_that_keeps_to_weekdays_has_no_deal_at_its_own_weekend(
    club, clock, client, client_of, ann
):
    chosen = {"name": club.name, "suits": 1, "every": "weekday", "zone": "Pacific/Auckland"}
    client_of(ann).post(f"{club.path}settings/", chosen)
    had_one = []
    for _ in range(7):  # from a Thursday there
        had_one.append(api(client, club)["race"] is not None)
        assert ("No deal at the weekend" in client_of(ann).get("/").text) != had_one[-1]
        assert ("Start my attempt" in client_of(ann).get(club.path).text) == had_one[-1]
        assert (client_of(ann).post(f"{club.path}run/").url != club.path) == had_one[-1]
        clock.advance(days=1)
    assert had_one == [True, True, False, False, True, True, True]
    clock.advance(days=1)
    friday = deals.get_or_open(club)
    assert f"{friday.next_opens_at:%A %H:%M}" == "Monday 00:00"


def test_only_the_owner_pins_a_message_and_only_members_read_it(club, client, client_of, ann, bob):
    client_of(bob).post(f"{club.path}pin/", {"message": "Mine"})
    client_of(ann).post(f"{club.path}pin/", {"message": "Cake\r\nat <five>"})
    assert "Cake at &lt;five&gt;" in client_of(bob).get(club.path).text
    assert "Cake" not in client.get(club.path).text
    page = client_of(ann).post(f"{club.path}pin/", {"message": "x" * 301})
    assert list(page.context["form"].errors) == ["message"]
    assert export(ann)["club_messages"] == [{"pinned": "Cake at <five>", "club_name": club.name}]


def test_a_pinned_message_is_hidden_by_a_block_and_goes_with_its_author(
    club, client_of, ann, bob, guest
):
    membership.pin(member(club, ann), "Cake")
    relations.block(bob.pk, ann.pk)
    shown = ["Cake" in client_of(player).get(club.path).text for player in (bob, guest)]
    delete_account(ann)
    assert [*shown, "Cake" in client_of(guest).get(club.path).text] == [False, True, False]


def test_a_moderator_sees_and_erases_a_reported_clubs_words(
    club, match, client_of, admin_client, ann, bob
):
    membership.pin(member(club, ann), "Rude")
    client_of(bob).post(f"{club.path}report/?pinned")
    page = admin_client.get("/admin/clubs/club/?reported_name__isempty=0").text
    assert "Rude" in page
    assert "mercredi" in page
    admin_client.post("/admin/clubs/club/", {"action": "erase_words", "_selected_action": club.pk})
    club.refresh_from_db()
    assert (club.pinned, club.reported_name, club.matches.get().title) == ("", "", "Sprint match")
