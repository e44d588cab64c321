"""The form on /races/: one choice in sight, and the rest behind "More"."""

import re

import pytest

from game.accounts.guests import create_guest
from game.races.formats.anytime import AnyTime
from game.races.forms import RoomForm
from game.races.models import Race
from tools.harness.players import room

AS_SERVED = {"kind": "friendly", "suits": 1, "days": "", "listing": "unlisted", "capacity": 50}
AS_SERVED |= {"undo": "free", "hints": "on", "rounds": "", "goal": "", "minutes": "", "seed": ""}
MORE_OPEN = '<details class="more more-terms" open>'


def test_it_first_asks_when_and_then_only_the_kind_the_suits_and_a_guests_name(
    client, client_of, ann
):
    def in_sight(page):
        form = page.split('id="open"')[1].split("<details")[0]
        return list(dict.fromkeys(re.findall(r'name="(\w+)"', form)))[1:]  # after the CSRF token

    assert in_sight(client.get("/races/").text) == ["when", "days", "kind", "suits", "nickname"]
    assert in_sight(client_of(ann).get("/races/").text) == ["when", "days", "kind", "suits"]


@pytest.mark.parametrize(
    ("fields", "days"),
    [({"when": "now", "days": 7}, None), ({"when": "later"}, 3), ({"days": 7}, 7), ({}, None)],
)
def test_when_decides_whether_days_count(fields, days):
    form = RoomForm(AS_SERVED | fields, player=None)
    assert form.is_valid()
    assert form.cleaned_data["days"] == days


def test_a_guests_name_is_offered_to_them_alone(client, client_of):
    guest = client_of(create_guest())
    guest.post("/races/", {"suits": 1, "nickname": "Mamie Jo"})
    assert 'value="Mamie Jo"' in guest.get("/races/").text
    assert "Mamie Jo" not in client.get("/races/").text


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({}, (8, None, None, False)),
        (AS_SERVED, (8, None, None, False)),
        (AS_SERVED | {"kind": "sprint"}, (1, 3, None, False)),
        (AS_SERVED | {"kind": "rated"}, (8, None, None, True)),
        (AS_SERVED | {"kind": "sprint", "days": 7}, (1, 1, 7, False)),
    ],
)
def test_one_choice_sets_the_terms(client, db, fields, terms):
    client.post("/races/", {"suits": 1, **fields})
    assert Race.objects.values_list("goal", "match__rounds", "days", "rated").get() == terms


@pytest.mark.parametrize(
    ("query", "opens"),
    [("", False), ("suits=4&kind=sprint&seed=", False), ("days=3", False), ("seed=noël", True)],
)
def test_more_opens_on_what_a_link_has_filled_in(client, db, query, opens):
    assert (MORE_OPEN in client.get(f"/races/?{query}").text) == opens


@pytest.mark.parametrize(
    ("fields", "wrong", "opens"),
    [
        ({"rounds": 16}, "rounds", True),
        ({"goal": "many"}, "goal", True),
        ({"days": 2}, "days", False),
        ({"days": 3, "kind": "rated"}, "days", False),
        ({"nickname": "<b>"}, "nickname", False),
        ({"nickname": "<b>", "minutes": 5}, "nickname", True),
    ],
)
def test_a_refusal_is_in_sight_beside_its_field_and_loses_nothing(client, db, fields, wrong, opens):
    page = client.post("/races/", AS_SERVED | {"nickname": "Jo", "suits": 4} | fields).text
    assert re.findall(r'class="errorlist" id="id_(\w+)_error"', page) == [wrong]
    assert set(re.findall(r'name="(\w+)"[^>]* autofocus', page)) == {wrong}
    assert (MORE_OPEN in page) == opens
    assert re.search(r'name="suits" value="4"[^>]* checked', page)
    assert ('value="Jo"' in page) == (wrong != "nickname")


def test_a_refusal_past_the_limit_states_it(client_of, ann):
    for _ in range(AnyTime.most_open):
        room(ann, days=1)
    page = client_of(ann).post("/races/", {"suits": 1, "days": 3}).text
    assert "the limit is 5 live rooms and 10 any-time races" in page
