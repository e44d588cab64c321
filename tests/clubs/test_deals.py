from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from json import loads

import pytest
from django.db import connection, transaction

from game.clubs import deals, membership
from game.clubs.models import lock_club
from game.play.models import Deal
from game.races import lifecycle, lobby
from game.races.models import Race
from game.races.rooms import read_room
from tests.clubs.staging import STOP, api, play_a_day, run
from tests.races.staging import fresh
from tools.harness.players import account
from tools.harness.processes import wait_until


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def change(club, **terms):
    membership.change_settings(club, club.name, **terms)
    club.refresh_from_db()


@pytest.mark.parametrize(
    ("zone", "every", "now", "closes"),
    [
        ("UTC", "day", "2026-06-17 23:59", "2026-06-18 00:00"),
        ("Pacific/Auckland", "day", "2026-06-17 12:00", "2026-06-18 12:00"),
        ("Asia/Kathmandu", "week", "2026-06-21 18:14", "2026-06-21 18:15"),
        ("America/Los_Angeles", "week", "2026-06-22 07:00", "2026-06-29 07:00"),
        ("Europe/Paris", "day", "2026-10-24 22:00", "2026-10-25 23:00"),  # 25 hours
        ("Europe/Paris", "day", "2027-03-27 23:00", "2027-03-28 22:00"),  # 23 hours
        ("America/Santiago", "day", "2026-09-05 12:00", "2026-09-06 04:00"),  # with no midnight
    ],
)
def test_a_deal_closes_at_the_clubs_own_midnight(clock, ann, zone, every, now, closes):
    clock.moment = utc(now)
    race = deals.get_or_open(membership.create_club(ann, name="A", zone=zone, every=every)).race
    assert (race.format.name, race.host, race.public) == ("club", None, False)
    assert (fresh(race).closes_at, race.days) == (utc(closes), {"day": 1, "week": 7}[every])


def test_only_a_member_or_a_program_opens_a_deal(club, client, client_of, ann, cy):
    client.get(club.path)
    client_of(cy).get(club.path)
    client_of(ann).get("/")
    client_of(ann).get("/clubs/")
    client_of(ann).head(club.path)
    assert (
        "Start my attempt"
        in client_of(ann).get(club.path, headers={"Sec-Purpose": "prefetch"}).text
    )
    assert api(client, club, user_agent="Slackbot-LinkExpanding 1.0")["race"] is None
    lifecycle.sweep()
    assert not Deal.objects.exists()
    client_of(ann).get(club.path)
    assert api(client, club, user_agent="curl/8.0")["race"] == Race.objects.get().code


def test_days_on_which_nobody_came_use_no_deal(club, clock, client):
    first = api(client, club)["race"]
    clock.advance(days=30)
    assert api(client, club)["race"] != first
    assert Deal.objects.count() == 2


def test_one_click_starts_a_members_only_run_under_their_name_in_the_club(club, client_of, guest):
    guest.nickname = "Elsewhere"
    guest.save()
    for _ in range(2):
        answer = client_of(guest).post(f"{club.path}run/", follow=True)
        seat = Race.objects.get().seats.get()
        assert answer.request["PATH_INFO"] == seat.race.get_absolute_url()
        assert not list(answer.context["messages"])
    assert (seat.nickname, seat.game) == ("Gus", guest.games.get())
    assert answer.context["page"]["club"]["path"] == club.path


def test_a_seat_in_the_deal_cannot_be_taken_under_another_name(club, client_of, guest):
    race = deals.get_or_open(club).race
    client_of(guest).post(f"/races/{race.code}/join/", {"nickname": "Other"})
    lobby.join(race.pk, guest.pk, "Other")
    assert race.seats.get().nickname == "Gus"


def test_new_terms_replace_a_deal_that_nobody_has_run(club):
    first = deals.get_or_open(club)
    change(club, suits=1)
    assert deals.current(club) == first
    change(club, suits=4, every="week")
    race = deals.get_or_open(club).race
    assert (race.deal.suits, race.closes_at) == (4, utc("2026-06-22 00:00"))
    assert fresh(first.race).phase == "expired"


@pytest.mark.parametrize(
    ("terms", "next_closes"),
    [
        ({"zone": "America/New_York"}, "2026-06-19 04:00"),  # not Wednesday's last four hours
        ({"zone": "Asia/Tokyo"}, "2026-06-18 15:00"),
        ({"every": "week"}, "2026-06-22 00:00"),
    ],
)
def test_a_deal_that_someone_has_run_keeps_its_date(club, clock, ann, terms, next_closes):
    race = run(club, clock, ann, [STOP])
    change(club, **terms)
    assert deals.get_or_open(club).race == race
    clock.moment = utc("2026-06-18 00:00")
    assert deals.get_or_open(club).ends_at == utc(next_closes)


def test_the_page_says_how_many_have_run_but_not_how(club, clock, client_of, ann, bob):
    play_a_day(club, clock, bob)
    before = client_of(ann).get(club.path).context["rows"]
    run(club, clock, bob, [["deal"], STOP])
    page = client_of(ann).get(club.path)
    assert "1 member has played it." in page.text
    assert [row.tally for row in page.context["rows"]] == [row.tally for row in before]
    assert "is waiting for you" in client_of(ann).get("/clubs/").text
    assert "is waiting for you" not in client_of(bob).get("/clubs/").text
    assert "See the standings" in client_of(bob).get(club.path).text


@pytest.mark.cluster
def test_members_who_arrive_together_on_two_processes_get_one_race(new_site):
    sites = [new_site(), new_site()]
    club = membership.create_club(account(), name="Together")

    def waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT COUNT(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0]

    # Both find no deal, then wait for the club, and are let go at the same instant.
    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            lock_club(club.pk)
            answers = [pool.submit(site.get, f"/api/v1/clubs/{club.code}/") for site in sites]
            wait_until(lambda: waiting() >= 2, "both to wait")
        codes = [loads(answer.result()[1])["race"] for answer in answers]
    assert codes == [Race.objects.get().code] * 2


def test_the_page_gives_the_terms_of_the_deal_in_play(club, clock, client_of, ann):
    run(club, clock, ann, [STOP])
    assert "From the next deal" not in client_of(ann).get(club.path).text
    membership.change_settings(club, club.name, suits=4, every="week")
    now, later = client_of(ann).get(club.path).text.split("From the next deal")
    assert all(term in now for term in ("1 suit", "every day"))
    assert all(term in later and term not in now for term in ("4 suits", "every week"))


def test_an_open_room_learns_of_a_new_member_without_a_change_to_its_race(club):
    race, newcomer = deals.get_or_open(club).race, account()
    known = read_room(race.code)
    membership.join(club, newcomer)
    assert newcomer.pk in read_room(race.code, known).members
