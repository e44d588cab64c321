import json
import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.utils import timezone

from game.accounts.models import User
from game.leaderboards import upkeep
from game.play.models import Game
from game.statistics import trends
from game.statistics.figures import Played
from spider_site import pruning
from tests.leaderboards.history import daily, finished, raced, void
from tools.harness.players import account, game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS, SEED


def shown(client, query=""):
    return client.get(f"/stats/{query}").context


def earned(client):
    return {one.name for one in shown(client)["earned"]}


def replays_in(page):
    return re.findall(r'square" href="/games/(\w+)/replay/', page.text)


@pytest.mark.parametrize("path", ["/stats/", "/stats/games/"])
def test_a_visitor_is_offered_a_game_and_made_no_guest(client, db, path):
    assert "Finish a game, and your wins" in client.get(path).text
    assert not User.objects.exists()


def test_each_number_of_suits_has_its_totals_streaks_and_bests(client, guest):
    fastest, shortest = finished(guest, time_ms=61_500), finished(guest, seed="x", moves=99)
    daily(guest)
    finished(guest, won=False, time_ms=5, moves=2)
    finished(guest, suits=4, won=False)
    finished(guest)
    one, four = shown(client)["records"]
    assert (one.played, one.won, one.streak, one.best_streak) == (5, 4, 1, 3)
    assert one.bests == {"time": fastest, "moves": shortest}
    assert (four.suits, four.played, four.won, four.bests) == (4, 1, 0, {})


@pytest.mark.parametrize(
    ("kind", "played", "won"), [("all", 3, 2), ("ranked", 2, 1), ("practice", 1, 1)]
)
def test_ranked_and_practice_can_be_seen_apart(client, guest, kind, played, won):
    finished(guest), finished(guest, won=False), finished(guest, seed="x")
    page = client.get(f"/stats/?games={kind}")
    (record,) = page.context["records"]
    assert (record.played, record.won) == (played, won)
    assert len(replays_in(page)) == played


def test_only_whole_games_count_but_the_others_are_in_the_history(client, guest):
    whole = finished(guest)
    finished(guest, seed="x", moves=1, time_ms=9, game={"position": {"face_down": [], "stock": []}})
    void(finished(guest, time_ms=9))
    finished(guest, won=False, game={"goal": 2})
    finished(guest, won=False, moves=0)
    page = client.get("/stats/")
    record = page.context["records"][0]
    assert (record.played, record.streak, set(record.bests.values())) == (1, 1, {whole})
    assert len(replays_in(page)) == 4


def test_a_race_counts_once_it_is_over_and_ends_no_streak(client, guest):
    finished(guest)
    raced(account(), guest, rated=False)
    raced(guest, account(), rated=False)
    play(game_in(running_race(guest, account()), guest), ACTIONS)
    record = shown(client)["records"][0]
    assert (record.played, record.won, record.races, record.races_won) == (3, 2, 2, 1)
    assert (record.streak, record.best_streak) == (1, 1)


def test_an_offline_win_counts_at_once_and_no_time_is_no_best(client, db):
    record = json.dumps({"format": 1, "suits": 1, "seed": SEED, "actions": ACTIONS})
    for _ in range(2):
        client.post("/games/import/", {"record": record})
    page = client.get("/stats/")
    one = page.context["records"][0]
    assert (one.played, one.won, one.streak, list(one.bests)) == (1, 1, 1, ["moves"])
    assert replays_in(page) == [Game.objects.get().public_id]
    assert re.search(r'class="kind">\s*Imported', page.text)
    assert "Quick hands" not in earned(client)


def test_the_win_rate_rounds_a_half_up(client, guest):
    for number in range(8):
        finished(guest, won=number == 0)
    assert ">13%<" in client.get("/stats/").text


def test_the_pages_of_the_history_hold_every_game_of_a_kind_once(client, guest):
    practised = [finished(guest, seed="x").public_id for _ in range(28)]
    finished(guest, at=timezone.now() - timedelta(days=1))
    first = client.get("/stats/?games=practice")
    older = re.search(r'href="(/stats/games/[^"]+)', first.text)[1].replace("&amp;", "&")
    assert replays_in(first) + replays_in(client.get(older)) == practised[::-1]


@pytest.mark.parametrize(
    ("query", "status"),
    [("?games=x", 400), ("?suits=3", 400), ("?month=soon", 404), ("games/?before=none", 404)],
)
def test_a_bad_address_is_refused(client, guest, query, status):
    assert client.get(f"/stats/{query}").status_code == status


def test_the_month_is_this_one_unless_another_is_asked_for(client, guest):
    daily(guest, days_ago=40, suits=2)
    daily(guest, days_ago=40, suits=4, won=False)
    day = timezone.now().date() - timedelta(days=40)
    assert "won_first_time" not in client.get("/stats/").text
    assert client.get(f"/stats/?month={day}").text.count('class="won_first_time"') == 1


def test_the_shelf_holds_the_trophies_earned_each_with_its_months_drawing(client, guest):
    for days_ago in (*range(17, 28), 50):
        daily(guest, days_ago)
    shelf = client.get("/stats/").text.split('class="trophy-shelf"')[1].split("</ul>")[0]
    assert re.findall(r'data-metal="(\w+)".*?#(month-\d+)', shelf) == [("bronze", "month-5")]
    drawings = ElementTree.parse(finders.find("site/trophies.svg")).findall("{*}g")
    assert [one.get("id") for one in drawings] == [f"month-{n}" for n in range(1, 13)]
    assert len({"".join(part.get("d", "") for part in one.iter()) for one in drawings}) == 12


def test_the_charts_are_of_the_latest_suits_that_have_enough_games(client, guest):
    def captions(query=""):
        return [trend.caption for trend in shown(client, query)["trends"]]

    for _ in range(19):
        finished(guest, won=False)
    assert 'id="trends"' not in client.get("/stats/").text
    for suits in (1, *[2] * 21, 4):
        finished(guest, suits, won=False)
    assert captions() == captions("?suits=4") == ["From 0% to 0% in 21 games"]
    assert captions("?suits=1") == ["From 0% to 0% in 20 games"]
    assert [option.label for option in shown(client)["charted"].options] == ["1 suit", "2 suits"]


def test_a_rating_is_charted_from_ten_races(client, db):
    ada, bob = account(), account()
    for _ in range(9):
        raced(ada, bob)
    assert client.get(ada.get_absolute_url()).context["trends"] == []
    raced(ada, bob)
    (trend,) = client.get(ada.get_absolute_url()).context["trends"]
    assert (trend.title, trend.chart.first, trend.chart.steps) == ("Race rating", "1500", 10)


def test_a_profile_shows_its_owner_more_at_either_address(client, db):
    ada = account()
    for _ in range(20):
        finished(ada, seed="x", time_ms=61_500)
    finished(ada)
    private = ("Achievements", "Time to win", "21 wins out of 21")
    client.force_login(account())
    public = client.get(ada.get_absolute_url()).text
    assert "1 win out of 1" in public
    assert not any(words in public for words in private)
    client.force_login(ada)
    for address in (ada.get_absolute_url(), "/stats/"):
        own = client.get(address).text
        assert all(words in own for words in private)
        assert "Report this player" not in own


def played(won, time_ms):
    return Played("", "solo", 1, True, won, False, time_ms, 120)


@pytest.mark.parametrize("games", [20, 21, 40, 10_000])
def test_a_trend_runs_from_the_first_games_to_the_last(games):
    history = [played(n >= games / 2, 60_000) for n in range(games)]
    chart = trends.win_rate(history).chart
    assert (chart.first, chart.last) == ("0%", "100%")
    assert chart.steps < 60
    assert (chart.levels[0][1], chart.levels[-1][1]) == ("0%", "100%")


def test_times_leave_out_losses_and_untimed_wins_and_one_long_game_moves_nothing():
    wins = [played(True, 1000 * seconds) for seconds in (9000, *[300] * 9, *[120] * 10)]
    trend = trends.winning_time([played(False, 5000), *wins, played(True, 0)])
    assert trend.caption == "From 5:00 to 2:00 in 20 wins"
    assert trends.winning_time(wins[1:]) is None


def test_a_guest_who_comes_back_within_each_year_keeps_their_statistics(client, guest, clock):
    play(solo_game(guest), [["deal"], ["stop"]])
    for _ in range(3):
        clock.advance(days=300)
        pruning.prune()
        assert not client.get("/i18n/fr.js").cookies
        page = client.get("/stats/")
        assert page.context["records"][0].played == 1
        assert page.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    expiry = Session.objects.get().expire_date
    clock.advance(hours=1)
    client.get("/stats/")
    assert Session.objects.get().expire_date == expiry


def test_they_move_to_the_account_at_sign_up(client, guest):
    finished(guest), finished(guest, seed="x"), daily(guest)
    password = "correct horse battery"
    client.post(
        "/accounts/signup/", {"username": "Zoé", "password1": password, "password2": password}
    )
    page = shown(client)
    assert (page["person"].username, page["records"][0].won, page["dailies"].streak) == (
        "Zoé",
        3,
        1,
    )


@pytest.mark.parametrize("rounds", [1, 8])
def test_the_queries_do_not_grow_with_the_games(
    client, guest, rounds, django_assert_max_num_queries
):
    for days_ago in range(rounds):
        finished(guest), finished(guest, 2, seed="x"), daily(guest, days_ago)
        raced(guest, account(), rated=False)
    upkeep.catch_up()
    with django_assert_max_num_queries(14):
        client.get("/stats/")
