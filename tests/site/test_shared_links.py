import pytest

from game.clubs import membership
from tests.accounts.visitors import member
from tests.races.staging import finished_solo
from tools.harness.players import account, room

pytestmark = pytest.mark.django_db

TAILS = [")", ").", ".", ",", "!", "]", "%3E", "*", "%22", "%C2%A0%C2%BB", "%E3%80%82", "%E2%80%8E"]
TAILS += ["%E2%9D%A4%EF%B8%8F"]


def arrival(client, link):
    answer = client.get(link, follow=True)
    return answer.status_code, answer.wsgi_request.get_full_path()


def test_every_link_that_people_share_survives_the_sentence_around_it(client):
    ann = account("Zoë")
    game = f"/games/{finished_solo(ann).public_id}/"
    links = [
        "/",
        room(ann).get_absolute_url(),
        membership.create_club(ann, name="Club").path,
        ann.get_absolute_url(),
        f"{game}replay/",
        f"{game}replay/?at=12",
        f"{game}record.json",
        "/daily/?suits=2",
        "/play/new/?seed=hello%21&suits=2",
    ]
    for link in links:
        assert arrival(client, link) == (200, link)
        for tail in TAILS:
            assert arrival(client, link + tail) == (200, link), tail
        assert arrival(client, f"{link.removesuffix('/') or '/'})")[0] == 200, link


def test_words_that_follow_with_no_space_are_dropped(client):
    link = room(account()).get_absolute_url()
    assert arrival(client, f"{link}),see") == (200, link)


@pytest.mark.parametrize(
    ("typed", "seed"),
    [("abc).", "abc"), ("abc!", "abc!"), (":)", ":)"), ("a(b)", "a(b)"), ("abc%29", "abc)")],
)
def test_a_seed_loses_only_a_bracket_that_closes_nothing(client, typed, seed):
    answer = client.get(f"/play/new/?suits=2&seed={typed}", follow=True)
    assert answer.wsgi_request.GET["seed"] == seed


def test_a_search_for_a_name_keeps_its_last_dot(client):
    junior = member("Jr.")
    client.force_login(member("Jr"))
    assert arrival(client, "/following/?name=Jr.") == (200, junior.get_absolute_url())


@pytest.mark.parametrize(
    "link", ["/nowhere/)", "//example.org/)", "/api/v1/daily/)/", "/races/ZZZZZZ/"]
)
def test_a_wrong_link_is_still_not_found(client, link):
    assert client.get("/", PATH_INFO=link).status_code == 404
