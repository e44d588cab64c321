"""What the busiest pages cost, and that sharing their fragments shows nobody anything wrong."""

import re

import pytest
from django.core.cache import caches
from django.test import Client

from game.accounts.guests import create_guest
from game.races import lobby
from game.races.formats.quick import quick_race
from tests.leaderboards.history import daily, finished, raced
from tools.harness.players import account, room, running_race, solo_game
from tools.harness.sessions import open_session

# For the first visitor in a while, and for the next. Two of each find the player.
MOST_QUERIES = {
    "/": (15, 10),
    "/races/": (10, 5),
    "/watch/": (10, 3),
    "/leaderboards/": (7, 6),
    "/daily/": (10, 9),
    "/play/": (5, 5),
}


def browser_of(player, language="en"):
    client = Client(headers={"Accept-Language": language})
    if player:
        client.cookies["sessionid"] = open_session(player)
    return client


@pytest.fixture
def evening(db, clock):
    """Its players, each with a room, a race, a result and a daily."""
    players = [account(), account(), create_guest()]
    for player in players:
        room(player, public=True)
        running_race(player, account(), public=True)
        raced(player, account(), public=True)
        finished(player)
        daily(player)
        race = room(account(), public=True)
        race.seats.create(ghost=finished(player))
        solo_game(player)
    browser_of(None).get("/api/v1/leaderboards/")  # which brings the tables up to date
    return players


@pytest.mark.parametrize("newcomer", [account, create_guest])
@pytest.mark.parametrize("path", MOST_QUERIES)
def test_a_pages_queries(evening, django_assert_max_num_queries, path, newcomer):
    for most in MOST_QUERIES[path]:
        client = browser_of(solo_game(newcomer()).player)
        with django_assert_max_num_queries(most):
            assert client.get(path).status_code == 200


@pytest.mark.parametrize("path", [*MOST_QUERIES, "/races/?seed=mine", "/leaderboards/?by=score"])
def test_a_page_is_the_same_whoever_came_before(evening, path):
    def seen_by(client):
        return re.sub(r'token" value="\w+"|"clock_ms": \d+', "", client.get(path).text)

    viewers = [*evening, solo_game(account()).player]
    clients = [browser_of(viewer, language) for viewer in viewers for language in ("en", "fr")]
    for other in MOST_QUERIES:
        clients[0].get(other)
    for client, shared in [(client, seen_by(client)) for client in clients]:
        caches["template_fragments"].clear()
        assert seen_by(client) == shared


@pytest.mark.parametrize("path", ["/", "/races/"])
def test_a_new_room_seat_or_queue_shows_at_once(client, db, path):
    ann, bob = account(), account()
    assert "1 waiting" not in client.get(path).text
    race = room(ann, public=True)
    assert race.code in client.get(path).text
    lobby.join(race.pk, bob.pk)
    assert bob.username in client.get(path).text
    quick_race(account(), 1)
    assert "1 waiting" in client.get(path).text
    for player in (ann, bob):
        lobby.leave(race.pk, player.pk)
    assert race.code not in client.get(path).text


def test_a_better_result_shows_at_once_to_everyone(client, db):
    ann = account()
    for tenths in (9, 4):
        finished(ann, time_ms=180_000 + 100 * tenths)
        assert f"3:00.{tenths}" in client.get("/leaderboards/").text


@pytest.mark.parametrize("path", ["/races/", "/play/new/"])
def test_a_refused_form_is_shown_to_its_sender_alone(client, db, path):
    for seed in ("mine", "yours"):
        assert f'value="{seed}"' in client.post(path, {"suits": 3, "seed": seed}).text
    assert "yours" not in client.get(path).text
