import pytest

from game.races import lifecycle, matches
from tests.races.staging import STOP, age_lobby, finished_race
from tools.harness.players import play, room, start_run
from tools.harness.winning import ACTIONS


def on_screen(client, race):
    return client.get(f"/races/{race.code}/tv/").context["page"]


def test_the_screen_opens_on_the_present_round_without_a_seat(client_of, ann, bob):
    first = finished_race(ann, bob, rounds=3)
    second = matches.open_next_round(first.pk, ann.pk)
    for player in (ann, bob):
        shown = on_screen(client_of(player), first)
        assert shown["room"]["race"]["code"] == second.code
        assert (shown["you"]["seat"], shown["you"]["host"]) == (None, player == ann)


def test_an_open_any_time_race_is_a_lobby_even_to_a_racer_who_has_run(client_of, ann, bob):
    race = room(ann, bob, days=1)
    play(start_run(race, ann), [*ACTIONS[:2], STOP])
    shown = on_screen(client_of(ann), race)
    assert shown["room"]["race"]["phase"] == "lobby"
    assert [one["game"] for one in (shown["you"], *shown["room"]["seats"])] == [None] * 3


def test_a_next_round_whose_lobby_has_lapsed_is_not_pointed_to(client, ann, bob):
    first = finished_race(ann, bob, rounds=3)
    age_lobby(matches.open_next_round(first.pk, ann.pk), 2 * lifecycle.ROOM_LIFETIME)
    lifecycle.sweep()
    race = on_screen(client, first)["room"]["race"]
    assert (race["code"], race["rematch"]) == (first.code, None)


@pytest.mark.parametrize(
    "typed", ["/tv", "/tv/", "/TV", "/races/tv", "/races/TV/", "/races//tv/", "/matches/tv/"]
)
def test_the_address_without_a_code_asks_for_one(db, client, typed):
    page = client.get(typed, follow=True)
    assert page.status_code == 200
    assert 'action="/tv/"' in page.text


@pytest.mark.parametrize(
    "typed",
    ["/tv/?code={}", "/tv/{}", "/races/{}/TV", "/matches/{}/tv", "/tv/?code=+{}+"],
)
def test_a_code_leads_to_the_screen_however_it_is_given(client, ann, typed):
    race = room(ann)
    page = client.get(typed.format(race.code.lower()), follow=True)
    assert page.redirect_chain[-1][0] == f"/races/{race.code}/tv/"


def test_a_wrong_or_closed_code_is_asked_for_again_for_the_screen(client, ann):
    closed = room(ann)
    matches.close(closed.pk, ann.pk)
    for code, status, reason in [("BBBBBB", 404, "No room has"), (closed.code, 410, "has closed")]:
        page = client.get(f"/races/{code}/tv/")
        assert page.status_code == status
        assert all(part in page.text for part in (reason, 'action="/tv/"', f'value="{code}"'))
