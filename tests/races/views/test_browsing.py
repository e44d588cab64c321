from datetime import timedelta

import pytest

from game.play import starting
from game.preferences.storing import store
from game.races.formats.hosted import Hosted
from game.races.models import Race
from tests.races.staging import finished_race, finished_solo, fresh
from tools.harness.players import play, room, running_race, solo_game
from tools.harness.winning import ACTIONS


def test_a_visitor_opens_a_room_on_their_own_terms_as_a_guest(client, db):
    terms = {"suits": 2, "listing": "public", "minutes": 5, "capacity": 3, "undo": "fair"}
    response = client.post("/races/", {**terms, "seed": " NOËL "})
    race = Race.objects.get()
    assert response.url == f"/races/{race.code}/"
    assert (race.host.is_guest, race.deal.seed, race.deal.suits) == (True, "noël", 2)
    assert (race.public, race.capacity, race.time_limit) == (True, 3, timedelta(minutes=5))
    assert (race.rated, race.ranked, race.fair_undo, race.hints) == (False, False, True, False)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"suits": 3}, "Select a valid choice"),
        ({"minutes": 7}, "Select a valid choice"),
        ({"capacity": 1}, "greater than or equal to 2"),
        ({"capacity": 51}, "less than or equal to 50"),
        ({"seed": "x" * 101}, "at most 100 characters"),
        ({"seed": "pysol:0"}, "such as pysol:1234"),
        ({"seed": "a\x00b"}, "Null characters"),
        ({"kind": "rated"}, "played on a secret deal"),
    ],
)
def test_bad_terms_are_explained_and_what_was_typed_is_kept(client, db, fields, complaint):
    fields = {"suits": 1, "seed": "mine", **fields}
    page = client.post("/races/", fields).text
    assert complaint in page
    assert f'value="{fields["seed"]}"' in page
    assert not Race.objects.exists()


def test_a_room_that_cannot_be_opened_says_why(client_of, ann, bob):
    secret = starting.start_ranked(bob, 1).deal.seed
    assert "still playing" in client_of(ann).post("/races/", {"suits": 1, "seed": secret}).text
    for _ in range(Hosted.most_open):
        room(ann)
    assert "too many rooms" in client_of(ann).post("/races/", {"suits": 1}).text


def test_a_code_leads_to_its_room_and_a_wrong_one_can_be_mended(client, ann):
    race = room(ann)
    assert client.get("/races/", {"code": " ".join(race.code.lower())}).url == f"/races/{race}/"
    response = client.get("/races/", {"code": '"><b>'})
    assert response.status_code == 404
    assert 'value="&quot;&gt;&lt;b&gt;"' in response.text


def test_two_visitors_who_ask_for_a_quick_race_meet(client, client_of, ann):
    first = client.post("/races/quick/", {"suits": 2})
    assert "1 waiting" in client_of(ann).get("/").text
    assert client_of(ann).post("/races/quick/", {"suits": 2}).url == first.url
    assert client.post("/races/quick/", {"suits": "many"}).status_code == 400


@pytest.mark.parametrize("path", ["/", "/races/"])
def test_public_races_are_listed_and_unlisted_ones_only_to_their_racers(
    client, client_of, ann, bob, path
):
    listed = [room(ann, public=True), running_race(ann, bob, public=True)]
    unlisted = running_race(ann, bob)
    page = client.get(path).text
    assert [race.code in page for race in (*listed, unlisted)] == [True, True, False]
    assert unlisted.code in client_of(bob).get(path).text


def test_the_watch_page_lists_what_is_live_or_says_that_nothing_is(client, ann, bob):
    assert "Nothing is live" in client.get("/watch/").text
    store(ann, {"list_solo_games": True})
    game = solo_game(ann)
    play(game, ACTIONS[:6])
    shown = [game, running_race(ann, bob, public=True), finished_race(ann, bob, public=True)]
    page = client.get("/watch/").text
    assert all(f'href="{one.get_absolute_url()}"' in page for one in shown)


def test_open_rooms_are_listed_can_be_closed_and_bar_no_ghost_race(ann, bob, client_of):
    client, rooms = client_of(ann), [room(ann) for _ in range(Hosted.most_open)]
    page = client.get("/races/").text
    assert all(f"/races/{race.code}/leave/" in page for race in rooms)
    assert client.post(f"/games/{finished_solo(bob).public_id}/race/").status_code == 302
    assert client.post(f"/races/{rooms[0].code}/leave/").url == "/races/"
    assert fresh(rooms[0]).phase == "expired"
