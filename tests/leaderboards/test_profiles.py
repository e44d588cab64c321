from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.leaderboards import profiles, rivals, upkeep
from game.leaderboards.history import History, history_of
from game.leaderboards.models import Standing, Tally
from game.moderation import voids_and_bans
from game.play import starting
from game.statistics.chart import chart_of
from tests.leaderboards.history import ban, daily, finished, raced, rows, table, void
from tests.races.staging import finished_race
from tools.harness.players import game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS


def record(player):
    upkeep.catch_up()
    return profiles.profile_of(player).records[0]


def test_an_abandoned_game_is_a_loss_once_a_move_was_made(ada):
    finished(ada)
    solo_game(ada)
    starting.abandon_solo(ada)
    assert record(ada).win_percent == 100
    play(solo_game(ada), [["deal"]])
    starting.abandon_solo(ada)
    assert record(ada).win_percent == 50


@pytest.mark.parametrize("afterwards", [[["stop"]], ACTIONS[1:]], ids=["stop", "win"])
def test_asking_for_the_seed_does_not_wipe_out_a_loss(ada, afterwards):
    play(solo_game(ada), [ACTIONS[0], ["reveal"], *afterwards])
    assert (record(ada).played, record(ada).won) == (1, 0)


def test_practice_and_dailies_are_in_the_history_but_not_in_the_figures(ada):
    games = [finished(ada, seed="x"), daily(ada), finished(ada, won=False)]
    assert (record(ada).played, record(ada).bests) == (1, {})
    assert history_of(ada).games == games[::-1]


def test_a_profile_shows_bests_streaks_and_what_each_race_earned(client, ada, bob):
    best = finished(ada, time_ms=61_500)
    for won in (True, False, True):
        finished(ada, won=won)
    raced(ada, bob)
    assert (record(ada).streak, record(ada).best_streak) == (1, 2)
    page = client.get(f"/players/{ada.username}/").text
    for shown in (f'/games/{best.public_id}/replay/">1:01.5', "80%", "+76", "<dd>1576</dd>"):
        assert shown in page


def test_games_cleared_and_races_won_are_told_apart(client, ada, bob):
    for winner, loser in [(ada, bob), (ada, bob), (bob, ada)]:
        finished_race(winner, loser)
    raced(ada, rated=False, idle=[ada])  # with no rival
    found = record(ada)
    assert (found.won, found.races_won, found.races) == (0, 2, 3)
    assert "<dt>Races won</dt><dd>2 / 3</dd>" in client.get(ada.get_absolute_url()).text


def test_a_win_with_a_pause_is_its_players_best_but_on_no_table_of_times(ada):
    unpaused, paused = finished(ada, time_ms=900), finished(ada, time_ms=500, paused=True)
    finished(ada, time_ms=700, paused=True)
    assert record(ada).bests["time"] == paused
    assert [row.game for row in rows(table())] == [unpaused]


def test_the_history_goes_through_every_game_once_even_with_equal_times(ada, clock, monkeypatch):
    monkeypatch.setattr("game.leaderboards.history.PAGE_SIZE", 2)
    games = [finished(ada, at=clock.moment) for _ in range(5)]
    seen, history = [], History([], True)
    while history.more:
        history = history_of(ada, seen[-1].public_id if seen else None)
        seen += history.games
    assert seen == games[::-1]


def test_a_race_that_goes_on_is_not_in_the_history(ada, bob):
    race = running_race(ada, bob)
    play(game_in(race, ada), [["deal"], ["stop"]])
    assert history_of(ada).games == []


def test_only_its_racer_is_given_an_unlisted_rooms_code(client, ada, bob):
    unlisted, public = raced(ada, bob), raced(ada, bob, public=True)
    page = client.get(f"/players/{ada.username}/").text
    assert public.code in page
    assert unlisted.code not in page
    client.force_login(ada)
    assert unlisted.code in client.get(f"/players/{ada.username}/").text


def test_head_to_head_counts_who_finished_ahead(client, ada, bob, cy):
    raced(ada, bob)
    raced(cy, ada, bob, create_guest(), rated=False)
    raced(bob, ada)
    raced(ada, bob, places=(1, 1))
    raced(bob, cy)
    void(game_in(raced(bob, ada), bob))
    assert rivals.recent_rivals(ada) == [(bob, 2, 1, 1), (cy, 0, 0, 1)]
    client.force_login(bob)
    assert client.get(f"/players/{ada.username}/").context["against_you"] == (ada, 1, 1, 2)


def test_a_profile_is_found_in_any_case_or_unicode_form(client, db):
    User.objects.create_user("Noël")
    assert "Noël" in client.get("/players/NOE\u0308L/").text


def test_guests_and_banned_players_have_no_profile(client, ada):
    ban(ada)
    for name in (ada.username, create_guest().username.replace("#", "%23")):
        assert client.get(f"/players/{name}/").status_code == 404


@pytest.mark.parametrize(
    ("values", "points", "levels"),
    [
        ([1500, 1550, 1400], "0.0,33.3 50.0,0.0 100.0,100.0", [1400, 1450, 1500, 1550]),
        ([1500, 1500], "0.0,0.0 100.0,0.0", [1475, 1500]),
    ],
)
def test_the_chart_fits_the_ratings_between_round_levels(values, points, levels):
    chart = chart_of(values, (25, 50))
    assert (chart.points, [int(level) for _, level in chart.levels]) == (points, levels)


def test_the_export_holds_a_players_own_totals_and_ratings(client, ada, bob):
    raced(ada, bob)
    client.force_login(ada)
    data = client.post("/accounts/export/").json()
    assert (data["records"][0]["played"], data["records"][0]["won"]) == (1, 1)
    assert [round(change["rating"]) for change in data["ratings"]] == [1576]


def test_the_upgrade_finds_the_paused_bests_that_a_rebuild_does(ada, bob):
    for player, suits, time_ms in [(ada, 1, 500), (ada, 1, 400), (ada, 1, 400), (bob, 2, 300)]:
        finished(player, suits, time_ms=time_ms, paused=True)
    void(finished(ada, time_ms=100, paused=True))
    finished(ada, time_ms=100, paused=True, seed="practice")
    finished(bob, time_ms=100, paused=True, won=False)
    upkeep.rebuild()
    paused = Standing.objects.filter(table__startswith="paused").order_by("player")
    columns = ("table", "player", "listed", "value", "reached", "game")
    rebuilt = list(paused.values_list(*columns))
    paused.delete()
    migration = import_module("game.leaderboards.migrations.0004_paused_times")
    migration.note_paused_times(apps, connection.schema_editor())
    assert list(paused.values_list(*columns)) == rebuilt
    assert len(rebuilt) == 2


def test_races_won_follow_a_voided_winner_and_need_no_stored_count(ada, bob):
    def races(player):
        return record(player).races, record(player).races_won

    race = running_race(ada, bob, rated=True)
    play(game_in(race, ada), ACTIONS)
    play(game_in(race, bob), ACTIONS)
    assert (races(ada), races(bob)) == ((1, 1), (1, 0))
    voids_and_bans.set_voided(game_in(race, ada).result, True)
    assert (races(ada), races(bob)) == ((1, 0), (1, 1))
    assert Tally.objects.get(player=bob).races == {"1": [1, 1]}
    Tally.objects.update(races=None)  # as after an upgrade
    assert races(bob) == (1, 1)
