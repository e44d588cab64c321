import io
from datetime import timedelta

import segno
from django.test import Client

from game.races import lifecycle, lobby
from game.races.formats.quick import quick_race
from game.races.lifecycle import sweep
from game.races.matches import following
from tests.races.staging import age_lobby, connect, finish, finished_solo, fresh, seated
from tools.harness.players import let_time_pass, room, running_race
from tools.harness.winning import SEED


def test_watching_makes_nobody_a_guest_and_talking_does(client, ann):
    race = room(ann)
    assert client.get(f"/races/{race}/").context["page"]["speaker"] is None
    shown = client.post(f"/races/{race}/talk/", follow=True).context["page"]
    assert shown["speaker"]
    assert (shown["you"]["seat"], seated(race)) == (None, [ann])


def test_friends_who_come_20_seconds_apart_all_race_and_a_latecomer_gets_the_rematch(
    client_of, ann
):
    race = room(ann)
    for friend in (Client(), Client(), Client()):
        age_lobby(race, timedelta(seconds=20))
        connect(race, ann)
        sweep()
        assert friend.post(f"/races/{race}/join/", follow=True).context["page"]["you"]["seat"]
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)

    latecomer = Client()
    assert (
        "Watch it, then join the rematch"
        in latecomer.post(f"/races/{race}/join/", follow=True).text
    )
    finish(race, ann)
    assert "Only a racer" in latecomer.post(f"/races/{race}/rematch/", follow=True).text
    client_of(ann).post(f"/races/{race}/rematch/")
    shown = latecomer.post(f"/races/{race}/rematch/", follow=True).context["page"]
    assert shown["room"]["race"]["code"] == following(fresh(race)).code
    assert shown["you"]["seat"]


def test_a_full_room_can_still_be_watched(client, ann, bob):
    response = client.post(f"/races/{room(ann, bob, capacity=2)}/join/", follow=True)
    assert "This room is full" in response.text
    assert len(response.context["page"]["room"]["seats"]) == 2


def test_a_sloppy_address_leads_to_the_room_and_a_dead_one_to_a_next_step(client, ann):
    race = room(ann)
    assert client.get(f"/races/{race.code[:3].lower()}-{race.code[3:]}/").url == f"/races/{race}/"
    lobby.leave(race.pk, ann.pk)
    for code, status in ((race.code, 410), ("AAAAAA", 404), ("%00", 404)):
        for response in (client.get(f"/races/{code}/"), client.post(f"/races/{code}/join/")):
            assert response.status_code == status
            assert "Start a race" in response.text


def test_the_page_has_the_seed_only_once_the_race_is_over(client, ann, bob):
    race = running_race(ann, bob)
    assert SEED not in client.get(f"/races/{race}/").text
    let_time_pass(race, race.time_limit)
    assert SEED in client.post(f"/races/{race}/join/", follow=True).text


def test_the_qr_code_is_of_the_link_as_the_visitor_reached_it(client, ann):
    race, wanted = room(ann), io.BytesIO()
    link = segno.make_qr(f"http://testserver/races/{race}/")
    link.save(wanted, kind="svg", light="#fff", omitsize=True)
    assert client.get(f"/races/{race}/qr.svg").content == wanted.getvalue()


def test_a_lone_quick_racer_is_offered_a_ghost_if_there_is_one(client_of, ann, bob):
    race, client = quick_race(ann, 1), client_of(ann)
    assert not client.get(f"/races/{race}/").context["page"]["ghost_on_offer"]
    finished_solo(bob)
    assert client.get(f"/races/{race}/").context["page"]["ghost_on_offer"]
    response = client.post(f"/races/{race}/instead/", {"choice": "ghost"}, follow=True)
    assert [seat["ghost"] for seat in response.context["page"]["room"]["seats"]] == [False, True]
    response = client.post(f"/races/{quick_race(ann, 2)}/instead/", {"choice": "solo"})
    assert response.url == ann.games.get(mode="solo").get_absolute_url()
