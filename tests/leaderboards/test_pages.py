"""Pages and API alike: bad queries, users' text, and the number of queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.accounts.guests import create_guest
from game.leaderboards import reading, upkeep
from game.play.models import Deal
from game.social.models import Follow
from game.statistics.trends import FEWEST_RACES
from tests.leaderboards.history import daily, finished, raced
from tools.harness.players import account
from tools.harness.sessions import open_session

PAGES = ("/leaderboards/?", "/leaderboards/seed/?seed=x&", "/daily/?")
TABLES = (*PAGES, *(f"/api/v1{path}" for path in PAGES))
NONSENSE = ("", "0", "-1", "1.0", "1e3", "9" * 5000, "%00", "1%00", "1%0A", "١", "²", "%ED%A0%80")


@pytest.mark.parametrize("path", TABLES)
def test_a_bad_filter_or_page_is_a_400(client, db, path):
    for name in ("suits", "games", "players", "page"):
        for value in NONSENSE:
            assert client.get(f"{path}{name}={value}").status_code == 400, (name, value)


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_each_table_refuses_what_it_does_not_offer(client, db, prefix):
    queries = ["?by=luck", "?period=year", "?suits=3", "seed/?seed=x&by=rating"]
    queries += [f"seed/?seed={seed}" for seed in ("", "%20", "%00", "x" * 101, "pysol:0")]
    for query in queries:
        assert client.get(f"{prefix}/leaderboards/{query}").status_code == 400, query


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_what_does_not_exist_is_a_404(client, ada, bob, prefix):
    paths = [f"{path}page={page}" for path in PAGES for page in (2, 999_999_999)]
    paths += ["/leaderboards/?page=2&by=rating"]
    paths += [f"/daily/{day}/" for day in ("2026-02-30", "0000-01-01", "9999-12-31", "2024-12-31")]
    paths += [f"/players/{name}/" for name in ("nobody", "%00", "%ED%A0%80", "ﷺ" * 500)]
    others = finished(bob).public_id
    paths += [f"/players/{ada}/games/?before={id_}" for id_ in (*NONSENSE, others)]
    for path in paths:
        assert client.get(prefix + path).status_code == 404, path


def test_a_seed_stays_text(client, ada):
    seed = '<i>"&suits=4#'
    finished(ada, seed=seed)
    client.force_login(ada)
    for query in ({"seed": seed}, {}):
        page = client.get("/leaderboards/seed/", query).text
        assert "<i>" not in page
        assert "seed=%3Ci%3E%22%26suits%3D4%23" in page


def test_other_peoples_seeds_are_not_advertised(client, ada, bob):
    finished(ada, seed="our little secret")
    client.force_login(bob)
    assert "little" not in client.get("/leaderboards/seed/").text


def test_a_seed_that_is_still_secret_reads_as_one_that_nobody_has_played(client, ada):
    finished(ada, seed="x")
    Deal.objects.update(revealed_at=None)
    assert client.get("/api/v1/leaderboards/seed/?seed=x").json()["rows"] == []


def test_my_row_is_on_every_page_and_links_keep_the_filters(client, ada, bob, cy, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 1)
    for player in (bob, ada, cy):
        finished(player, 2)
    client.force_login(ada)
    first, second, third = (client.get(f"/leaderboards/?suits=2&page={n}") for n in (1, 2, 3))
    assert [page.text.count('<tr class="you">') for page in (first, second, third)] == [1, 1, 1]
    assert first.text.index(bob.username) < first.text.index('<tr class="you">')
    assert third.text.index(cy.username) > third.text.index('<tr class="you">')
    assert third.context["links"]["own"] == "/leaderboards/?suits=2&games=all&page=2"
    assert third.context["controls"]["period"].options[0].href == (
        "/leaderboards/?suits=2&games=all&period=today"
    )


def test_a_row_shows_its_deals_grade_if_it_has_one(client, ada, bob):
    Deal.objects.filter(games=finished(ada)).update(grade="hard")
    finished(bob)
    first, second = client.get("/leaderboards/").text.split("<tr>")[2:]
    assert (">Hard<" in first, " grade " in second) == (True, False)
    rows = client.get("/api/v1/leaderboards/").json()["rows"]
    assert [row.get("grade") for row in rows] == ["hard", None]


def test_the_table_of_scores_is_not_offered_but_its_address_works(client, ada):
    finished(ada, moves=123)
    assert "by=score" not in client.get("/leaderboards/").text
    page = client.get("/leaderboards/?by=score").text
    assert 'aria-current="true">Best score' in page
    assert '<td class="number main">1177</td>' in page


def test_a_filter_in_force_shows_though_the_filters_are_folded(client, db):
    page = client.get("/leaderboards/?period=week&games=clean")
    assert page.context["narrowed_to"] == ["This week", "Without help"]


def test_a_guest_is_told_where_they_would_stand(client, settings, ada):
    guest = create_guest()
    last = account()
    for player in (ada, guest, last):
        finished(player)
    client.cookies[settings.SESSION_COOKIE_NAME] = open_session(guest)
    page = client.get("/leaderboards/")
    assert "You would be No. 2," in page.text
    names = ada.username, f"Guest {guest.pk}", last.username
    ada_at, guest_at, last_at = map(page.text.index, names)
    assert ada_at < guest_at < last_at


def test_french_pages_write_numbers_in_french_but_not_in_links_or_charts(client, ada, bob):
    for _ in range(FEWEST_RACES):
        raced(ada, bob)
    page = client.get(f"/players/{ada}/", headers={"accept-language": "fr"}).text
    assert "5:00,0" in page
    assert "100\u00a0%" in page
    assert 'y1="100.0%"' in page


MOST_QUERIES = {
    "/leaderboards/": 10,
    "/leaderboards/?by=rating": 9,
    "/leaderboards/?by=streak&period=week&players=following": 9,
    "/leaderboards/seed/?seed=x": 9,
    "/daily/": 14,
    "/players/{me}/": 16,
    "/players/{rival}/": 21,
    "/players/{me}/games/": 5,
    "/api/v1/leaderboards/?player={me}": 10,
    "/api/v1/daily/": 10,
    "/api/v1/players/{me}/": 12,
    "/api/v1/players/{me}/games/": 6,
    "/api/v1/races/{race}/": 6,
}


def test_no_page_makes_more_queries_for_more_rows(client, ada, bob):
    def crowd(players):
        for player in players:
            Follow.objects.create(follower=ada, followed=player)
        for player in (*players, ada):
            finished(player, time_ms=400_000 if player == ada else 100)
            finished(player, seed="x", time_ms=400_000 if player == ada else 100)
            daily(player, time_ms=400_000 if player == ada else 100)
        for player in players[:5]:
            raced(player, ada, bob if player != bob else account())
        race = raced(*players, ada)
        upkeep.catch_up()
        counts = {}
        for path in MOST_QUERIES:
            with CaptureQueriesContext(connection) as queries:
                response = client.get(path.format(me=ada, rival=bob, race=race.code))
            assert response.status_code == 200
            counts[path] = len(queries)
        return counts

    client.force_login(ada)
    few, many = crowd([bob]), crowd([account() for _ in range(reading.PAGE_SIZE + 2)])
    for path, most in MOST_QUERIES.items():
        # Once the table outgrows its page, one more counts its rows and one finds my rank.
        assert many[path] <= min(few[path] + 2, most), (path, few, many)
