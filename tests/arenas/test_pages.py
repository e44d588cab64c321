"""Opening, finding and joining an arena, by the forms that programs use too."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from game.accounts.models import User
from game.arenas import entering, lifecycle
from game.arenas.models import Arena
from game.clubs import membership
from game.events.models import Event
from game.events.planning import Plan
from game.social import relations
from tests.arenas.staging import answer, beat, table
from tools.harness.arenas import arena_of, duel
from tools.harness.players import account

FORM = {"name": "Friday <b>", "suits": 2, "minutes": 10}


def test_a_visitor_opens_one_at_once_and_a_double_click_opens_no_other(db, clock, client):
    paths = {client.post("/arenas/", FORM).url for _ in range(2)}
    arena = Arena.objects.get()
    assert paths == {f"/arenas/{arena.code}/"}
    assert (arena.phase, arena.suits, arena.goal, arena.public) == ("running", 2, 1, False)
    assert answer(arena) == {
        "code": arena.code,
        "name": "Friday <b>",
        "finished": False,
        "standings": [],
    }
    assert "Friday <b>" not in client.get(arena.path).text + client.get("/").text
    assert client.get(arena.path.lower()).url == arena.path


@pytest.mark.parametrize(
    "start",
    [
        {"starts_at": "2026-06-17T21:00", "zone": "Europe/Paris"},
        {"starts_at": "2026-06-17T21:00:00+02:00", "zone": "Asia/Tokyo"},
        {"starts_at": "2026-06-17T19:00:00Z"},
        {"starts_at": " 2026-06-17 19:00 "},
    ],
)
def test_a_start_is_read_in_its_own_offset_or_the_browsers_zone(db, clock, client, start):
    client.post("/arenas/", FORM | start)
    assert Arena.objects.get().starts_at == datetime(2026, 6, 17, 19, tzinfo=UTC)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "x" * 41),
        ("name", "a\u202eb"),
        ("suits", 3),
        ("minutes", 2),
        ("minutes", 181),
        ("minutes", "ten"),
        ("goal", 9),
        ("starts_at", "2026-06-17T11:00"),
        ("starts_at", "2028-01-01T00:00"),
        ("listing", "club"),
        ("club", "nowhere"),
        ("repeat", "week"),
    ],
)
def test_a_refused_value_gets_a_message_on_the_page(db, clock, client, field, value):
    page = client.post("/arenas/", FORM | {field: value})
    assert list(page.context["form"].errors) == [field]
    assert f'id="id_{field}_error"' in page.text
    assert not User.objects.exists()


def test_a_start_earlier_today_is_said_to_have_passed(db, clock, client):
    page = client.post("/arenas/", FORM | {"starts_at": "2026-06-17T07:00"})
    assert "That time has passed" in page.text


def test_the_host_can_make_one_repeat_and_has_no_limit(clock, admin_client):
    for number in range(6):
        admin_client.post("/arenas/", FORM | {"name": number, "repeat": "week"})
    assert Arena.objects.filter(event__repeat="week").count() == 6


def test_a_player_has_five_open_at_once_and_twenty_in_a_day(clock, client_of, ann):
    opened = [arena_of(ann, plan=Plan(str(number))) for number in range(5)]
    assert "5 arenas open at once" in client_of(ann).post("/arenas/", FORM).text
    for number in range(15):
        lifecycle.call_off(opened.pop().pk)
        opened.append(arena_of(ann, plan=Plan(f"again {number}")))
    lifecycle.call_off(opened.pop().pk)
    assert client_of(ann).post("/arenas/", FORM).status_code == 200
    clock.advance(days=1)
    assert client_of(ann).post("/arenas/", FORM).status_code == 302


def test_the_code_on_the_big_screen_leads_to_its_arena(arena, client):
    spaced = f" {arena.code[:3]}-{arena.code[3:]} ".lower()
    for typed in (spaced, f"https://spider.example{arena.path}tv/"):
        assert client.get("/arenas/", {"code": typed}).url == arena.path
    assert "No such arena" in client.get("/arenas/", {"code": "é?"}, follow=True).text
    assert 'name="code"' in client.get("/arenas/", {"code": " - "}).text


def test_guests_join_under_names_that_nobody_shares(arena, client_of):
    join, first, second = f"{arena.path}join/", Client(), Client()
    assert first.post(join, {"nickname": "Zoë"}).url == arena.path
    assert second.post(join, {"nickname": "ZOË"}).context["page"]["nickname_error"]
    second.post(join)
    client_of(User.objects.create_user("zoë")).post(join)
    names = [row["player"].get("nickname") for row in answer(arena)["standings"][3:]]
    assert names == ["Zoë 2", None, None]


def test_who_cannot_join_is_told_why(arena, clock, client_of, ann, monkeypatch):
    def refusal(player):
        return client_of(player).post(f"{arena.path}join/", follow=True).text

    blocked, robot = account(), User.objects.create_user("robot", is_bot=True)
    relations.block(ann.pk, blocked.pk)
    assert "You cannot join" in refusal(blocked)
    assert "Bot accounts are not allowed" in refusal(robot)
    monkeypatch.setattr(entering, "MAX_PLAYERS", 3)
    assert "This arena is full" in refusal(account())
    clock.advance(minutes=30)
    assert "This arena is over" in refusal(account())
    assert len(table(arena)) == 3


def test_the_front_page_has_public_ones_that_are_near_and_a_players_own(
    clock, client, client_of, ann, bob
):
    for name, hours, public in (("Near", 2, True), ("Far", 4, True), ("Secret", 1, False)):
        plan = Plan(f"{name} arena", clock.moment + timedelta(hours=hours))
        arena_of(ann, bob, plan=plan, public=public)

    def listed(browser, path):
        return set(re.findall(r"(\w+) arena</bdi>", browser.get(path).text))

    assert (listed(client, "/"), listed(client, "/arenas/")) == ({"Near"}, {"Near", "Far"})
    assert listed(client_of(bob), "/") == {"Near", "Secret"}


def test_a_duels_page_leads_to_an_unlisted_arena_only_for_its_players(
    arena, client, client_of, ann, bob, cy
):
    page = duel(arena, ann, bob).get_absolute_url()
    assert [arena.code in one.get(page).text for one in (client_of(cy), client)] == [True, False]


def test_a_clubs_arena_exists_only_for_its_members(clock, client, client_of, ann, bob, cy):
    club = membership.create_club(ann, name="Office")
    membership.join(club, bob)
    chosen = FORM | {"listing": "club", "club": club.key, "repeat": "week"}
    path = client_of(bob).post("/arenas/", chosen).url
    client_of(bob).post(f"{path}join/")
    client_of(bob).post(f"{path}remind/")
    assert path in client_of(ann).get(club.path).text
    assert client_of(ann).get(f"/api/v1{path}").status_code == 200
    membership.leave(club.members.get(player=bob), barred=True)
    for outsider in (client, client_of(cy), client_of(bob)):
        for address in (path, f"{path}tv/", f"{path}arena.ics", f"/api/v1{path}"):
            assert outsider.get(address).status_code == 404
        assert outsider.post(f"{path}join/").status_code == 404
        assert "Friday" not in outsider.get("/").text + outsider.get("/arenas/").text
    arena = Arena.objects.get()
    assert (arena.entrants.count(), arena.event.reminders.count()) == (0, 0)
    membership.delete_club(club)
    assert not Event.objects.exists()


def test_its_link_shows_an_invitation_and_then_the_podium(arena, client, ann, bob):
    assert 'content="Spinners · Join the arena"' in client.get(arena.path).text
    beat(arena, bob, ann)
    lifecycle.call_off(arena.pk)
    assert f'content="1. {bob.username}, 2 points"' in client.get(arena.path).text
    assert client.get(f"{arena.path}preview-fr.png")["Content-Type"] == "image/png"


def test_its_calendar_file_has_its_name_length_and_link(arena, client):
    [event] = Calendar.from_ical(client.get(f"{arena.path}arena.ics").content).events
    assert (event["summary"], event.duration) == ("Spinners", timedelta(minutes=30))
    assert event["url"] == f"http://testserver{arena.path}"
