import pytest

from game.engine.visible import VisiblePosition
from tests.mind.positions import FORK, LAST_DEAL

pytestmark = pytest.mark.django_db

FRENCH = {"Accept-Language": "fr"}
TEXT = "4--xxxxKHTD-xxxxxQS-xxxxxAC-xxxxxJD-xxxx2S-xxxx3S-xxxx4S-xxxx5S-xxxx6S-xxxx7S"


def form(**changes):
    cards = ["KH TD", "QS", "AC", "JD", "2S", "3S", "4S", "5S", "6S", "7S"]
    fields = {"suits": 4} | {f"up{n}": up for n, up in enumerate(cards, start=1)}
    hidden = (4, 5, 5, 5, 4, 4, 4, 4, 4, 4)
    return fields | {f"down{n}": down for n, down in enumerate(hidden, start=1)} | changes


def test_a_shared_position_has_only_the_faces_that_can_be_seen(client):
    response = client.get(f"/positions/{VisiblePosition.of(FORK)}/")
    opening = response.context["page"]["opening"]
    hidden = [card for column in opening["columns"] for card in column[:-1]]
    assert {opening["faces"][card] for card in hidden} == {None}
    assert 'property="og:title" content="What would you play here?"' in response.text
    assert client.get("/positions/1-SS/").status_code == 404


@pytest.mark.parametrize(
    "typed",
    ["kh td", "K♥ 10♦", "K♥\ufe0f10♦\ufe0f", " K♡, 10♢. ", "KH-10D", "R♥\u00a010 ♦", "K H; TD"],
)
def test_cards_are_read_as_people_write_them(client, typed):
    assert client.get("/positions/", form(up1=typed)).url == f"/positions/{TEXT}/analysis/"


def test_one_suit_needs_only_ranks_and_d_is_then_the_french_queen(client):
    fields = form(suits=1, up1="R D", up2="10", up3="1", up4="V")
    assert "/1--xxxxKSQS-xxxxxTS-xxxxxAS-xxxxxJS-" in client.get("/positions/", fields).url


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"up1": "KH 11D"}, "“11D” is not a card"),
        ({"up1": "KH 10"}, "“10” is not a card"),
        ({"up1": "QS QS"}, "too many Q♠"),
        ({"up2": ""}, "Give this column a face-up card"),
        ({"down2": 4}, "hold 53 cards"),
        ({"suits": 2}, "has only ♠ ♥"),
        ({"runs": "2"}, "Write a suit for each run"),
        ({"down1": -1}, "greater than or equal to 0"),
        ({"up1": "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH", "down1": 3}, "ends with a whole run"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(client, changes, message):
    response = client.get("/positions/", form(**changes))
    assert (response.status_code, message in response.text) == (400, True)
    assert 'value="JD"' in response.text
    assert len(client.get("/positions/draft.json", form(**changes)).json()["columns"]) == 10


def test_in_french_c_could_be_hearts_diamonds_or_clubs(client):
    assert "plusieurs couleurs" in client.get("/positions/", form(), headers=FRENCH).text


@pytest.mark.parametrize("headers", [{}, FRENCH])
@pytest.mark.parametrize("text", [TEXT, *map(VisiblePosition.of, (FORK, LAST_DEAL))], ids=str)
def test_a_position_comes_back_from_its_own_form(client, text, headers):
    filled = client.get("/positions/", {"from": str(text)}, headers=headers).context["form"]
    sent = {field.name: field.value() for field in filled}
    assert client.get("/positions/", sent, headers=headers).url == f"/positions/{text}/analysis/"


def test_a_draft_never_has_more_cards_than_the_pack(client):
    draft = client.get("/positions/draft.json", {f"down{n}": 50 for n in range(1, 11)}).json()
    assert (len(draft["faces"]), sum(draft["face_down"])) == (100, 100)
