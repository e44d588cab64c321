"""The tables that are kept game by game are those that a rebuild derives."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.leaderboards import upkeep
from game.leaderboards.derive import scorecard, standings
from game.leaderboards.models import Pending, RatingChange, Standing, Tally
from game.leaderboards.upkeep import sweep
from game.play.models import Game
from tests.api.programs import bot_account
from tests.leaderboards.history import ban, daily, finished, players_on, raced, table, void
from tools.harness import winning
from tools.harness.players import account, play, solo_game


def derived():
    def contents(model):
        columns = [field.attname for field in model._meta.fields if field.name != "id"]
        return sorted(model.objects.values_list(*columns), key=repr)

    sweep()
    return [contents(model) for model in (Standing, Tally, RatingChange)]


def rebuilt_from_nothing():
    for model in (Standing, Tally, RatingChange):
        model.objects.all().delete()
    upkeep.rebuild()
    return derived()


someone = st.integers(0, 4)
suits = st.sampled_from([1, 1, 1, 2])
results = st.fixed_dictionaries(
    {
        "won": st.sampled_from([True, True, False]),
        "assisted": st.booleans(),
        "paused": st.booleans(),
        "time_ms": st.sampled_from([100, 200, 300]),
        "moves": st.sampled_from([110, 100, 120, 0]),
    }
)
hours_late = st.sampled_from([0, 0, 0, 1, 30])
solo = st.tuples(st.just("solo"), someone, suits, st.sampled_from([None, None, "a"]), results)
idlers = st.sets(someone, max_size=1)
race = st.tuples(
    st.just("race"), st.permutations(range(5)), st.integers(2, 4), st.booleans(), idlers
)
events = st.one_of(
    solo,
    solo.map(tuple),  # again, so that it is drawn twice as often
    race,
    st.tuples(st.just("strict"), someone, st.lists(st.booleans(), min_size=1, max_size=3)),
    st.tuples(st.just("daily"), someone, suits, results),
    st.tuples(st.just("wait"), st.sampled_from([1, 13, 24, 100])),
    st.tuples(st.just("void"), st.integers(0, 30)),
    st.tuples(st.sampled_from(["ban", "sign up", "delete"]), someone),
)


def happen(event, at, players, clock):
    match event:
        case "solo", who, suits, seed, result:
            finished(players[who], suits, seed=seed, at=at, **result)
        case "strict", who, wins:
            for won in wins:
                finished(players[who], at=at, won=won, game={"mode": "strict"})
        case "race", order, size, tied, idle:
            field = [players[who] for who in order[:size]]
            places = [1, 1, 3, 4][:size] if tied else None
            raced(*field, places=places, forfeits=field[3:], idle=[players[n] for n in idle], at=at)
        case "daily", who, suits, result:
            daily(players[who], suits=suits, **result)
        case "wait", hours:
            clock.advance(hours=hours)
        case "void", index if games := list(Game.objects.order_by("pk")):
            game = games[index % len(games)]
            void(game, not game.result.voided)
        case "ban", who:
            ban(players[who], players[who].is_active)
        case "sign up", who if who:
            guest_adopted.send(User, guest=players[0], account=players[who])
        case "delete", who if who:
            players[who].delete()
            players[who] = account()


@pytest.mark.django_db
@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(story=st.lists(st.tuples(events, hours_late, st.booleans()), min_size=15, max_size=30))
def test_tables_kept_step_by_step_equal_a_rebuild(clock, monkeypatch, story):
    monkeypatch.setattr(scorecard, "LISTED_FROM", 2)
    monkeypatch.setattr(scorecard, "GAMES_COUNTED", 3)
    with transaction.atomic():
        players = [create_guest(), account(), account(), account(), bot_account()]
        for event, late, lagging in story:
            happen(event, timezone.now() - timedelta(hours=late), players, clock)
            if not lagging:
                upkeep.catch_up()
        assert derived() == rebuilt_from_nothing()
        transaction.set_rollback(True)


def test_the_command_mends_wrong_rows_and_removes_stray_ones(ada, bob):
    game = finished(ada)
    raced(bob, ada)
    right = derived()
    Standing.objects.filter(player=ada).update(value=1)
    Standing.objects.create(table="x", player_id=10**6, listed=True, value=0, reached=0, game=game)
    Tally.objects.filter(player=bob).delete()
    RatingChange.objects.update(mu=9000)
    said = io.StringIO()
    call_command("rebuild_leaderboards", stdout=said)
    assert derived() == right
    assert said.getvalue() == f"Rebuilt {len(right[0])} table rows and 2 rating changes.\n"


def test_a_game_that_a_recount_has_already_seen_is_not_counted_twice(ada):
    finished(ada)
    standings.recount([ada.pk], timezone.now().date())
    upkeep.catch_up()
    assert Tally.objects.get().played == {"1": 1}


def test_a_win_does_not_wait_for_the_tables_and_is_on_them_for_the_next_reader(transactional_db):
    player = account()
    play(solo_game(player), winning.ACTIONS)
    assert not Standing.objects.exists()
    assert players_on(table()) == [player]
    assert not Pending.objects.exists()


def test_a_fault_in_the_tables_neither_fails_a_game_nor_loses_it(transactional_db, monkeypatch):
    player = account()
    with monkeypatch.context() as broken:
        broken.setattr(standings, "add_games", lambda *_: 1 / 0)
        finished(player)
        sweep()
    assert not Standing.objects.exists()
    assert players_on(table()) == [player]


def test_one_result_that_cannot_be_derived_holds_back_no_other(monkeypatch, ada, bob):
    bad, add_games = finished(ada), standings.add_games
    finished(bob)
    monkeypatch.setattr(
        standings,
        "add_games",
        lambda games, day: 1 / 0 if bad.pk in games else add_games(games, day),
    )
    assert players_on(table()) == [bob]


def test_results_that_commit_at_once_are_each_counted_once(transactional_db):
    players = [account() for _ in range(4)]

    def keep_playing(offset):
        try:
            for turn in range(6):
                one, other = players[(offset + turn) % 4], players[(offset + turn + 1) % 4]
                finished(one, time_ms=1000 - turn)
                raced(other, one)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(keep_playing, range(4)))
    upkeep.catch_up()
    assert [tally.played for tally in Tally.objects.all()] == [{"1": 18}] * 4
    assert derived() == rebuilt_from_nothing()


@pytest.mark.cluster
def test_a_result_does_not_wait_for_a_rebuild(transactional_db, monkeypatch):
    player = account()

    def finish():
        finished(player)
        connection.close()

    with ThreadPoolExecutor(1) as thread, monkeypatch.context() as patch:
        patch.setattr(standings, "recount", lambda *_: thread.submit(finish).result(timeout=30))
        upkeep.rebuild()
    assert players_on(table()) == [player]
