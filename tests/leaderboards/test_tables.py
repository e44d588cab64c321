"""Who is on which table, and in what order."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.leaderboards import reading, upkeep
from game.leaderboards.models import Standing
from game.leaderboards.upkeep import sweep
from game.social.models import Follow
from tests.leaderboards.history import ban, daily, finished, players_on, raced, rows, table, void
from tools.harness.players import account


def page(viewer, number=1, **options):
    upkeep.catch_up()
    return reading.read_page(table(), number, viewer, **options)


def streaks(**options):
    return [row.streak for row in rows(table("streak", **options))]


def test_each_player_has_one_row_which_is_their_best_game_for_that_table(ada, bob):
    quick, short = finished(ada, time_ms=100, moves=150), finished(ada, time_ms=300, moves=100)
    middling = finished(bob, time_ms=200, moves=120)
    assert [row.game for row in rows(table("time"))] == [quick, middling]
    assert [row.game for row in rows(table("moves"))] == [short, middling]
    assert [row.game for row in rows(table("score"))] == [short, middling]


def test_a_tie_goes_to_whoever_got_there_first(ada, bob):
    first = finished(bob, time_ms=100)
    second = finished(ada, time_ms=100)
    finished(bob, time_ms=100)
    assert [row.game for row in rows(table())] == [first, second]


def test_losses_practice_dailies_bots_and_other_suits_are_not_on_a_ranked_table(ada):
    finished(ada, won=False)
    finished(ada, seed="noël")
    finished(ada, suits=2)
    finished(None, game={"bot": "easy"})
    daily(ada)
    assert rows(table()) == []
    assert players_on(table(suits=2)) == [ada]


def test_the_clean_table_has_the_best_clean_game_even_if_an_assisted_one_was_better(ada):
    assisted, clean = finished(ada, time_ms=100, assisted=True), finished(ada, time_ms=200)
    assert [row.game for row in rows(table())] == [assisted]
    assert [row.game for row in rows(table(clean=True))] == [clean]


def test_a_score_by_another_version_of_the_scoring_is_not_compared(ada):
    finished(ada, scoring_version=0)
    assert (players_on(table("score")), players_on(table("moves"))) == ([], [ada])


def test_today_ends_at_midnight_and_the_week_on_sunday_night(clock, ada):
    def periods():
        return [period for period in ("today", "week", "all") if rows(table(period=period))]

    finished(ada)
    clock.advance(hours=11, minutes=59)
    assert periods() == ["today", "week", "all"]
    clock.advance(minutes=1)
    assert periods() == ["week", "all"]
    clock.advance(days=3, hours=23)
    assert periods() == ["week", "all"]
    clock.advance(hours=1)
    assert periods() == ["all"]

    sweep()
    assert set(Standing.objects.values_list("expires", flat=True)) == {None}


@pytest.mark.parametrize(
    ("between", "streak"),
    [
        ({"won": False, "moves": 1}, 2),
        ({"won": False, "moves": 0}, 3),
        ({"won": False, "seed": "practice"}, 3),
        ({"won": False, "suits": 2}, 3),
        ({"won": False, "ranked": False}, 2),
        ({"won": True, "ranked": False}, 2),
    ],
    ids=["left", "only looked at", "practice", "other suits", "seed, then left", "seed, then won"],
)
def test_what_ends_a_streak(ada, between, streak):
    for game in ({}, {}, between, {}):
        finished(ada, **game)
    assert streaks() == [streak]


def test_an_assisted_win_ends_the_clean_streak_alone(ada):
    for assisted in (False, True, False):
        finished(ada, assisted=assisted)
    assert (streaks(), streaks(clean=True)) == ([3], [1])


def test_races_neither_extend_nor_end_a_streak(ada, bob):
    finished(ada)
    raced(ada, bob)
    raced(bob, ada)
    finished(ada)
    assert streaks() == [2]


def test_todays_streak_counts_only_todays_wins(clock, ada):
    finished(ada)
    clock.advance(days=1)
    finished(ada)
    assert (streaks(period="today"), streaks(period="week")) == ([1], [2])


def test_a_loss_that_is_heard_of_late_still_splits_the_streak(ada):
    finished(ada, at=timezone.now() - timedelta(hours=2))
    finished(ada)
    assert streaks() == [2]
    finished(ada, won=False, at=timezone.now() - timedelta(hours=1))
    assert streaks() == [1]


def test_voiding_a_result_brings_back_the_next_best_until_it_is_restored(ada):
    honest, suspect = finished(ada, time_ms=200), finished(ada, time_ms=1)
    assert rows(table())[0].game == suspect
    void(suspect)
    assert rows(table())[0].game == honest
    void(suspect, False)
    assert rows(table())[0].game == suspect


def test_a_banned_player_leaves_every_table_until_they_are_unbanned(ada, bob):
    finished(ada)
    raced(ada, bob)
    ban(ada)
    assert (players_on(table()), players_on(table("rating"))) == ([], [bob])
    ban(ada, False)
    assert (players_on(table()), players_on(table("rating"))) == ([ada], [ada, bob])


def test_a_deleted_account_leaves_no_row(ada):
    finished(ada)
    assert players_on(table()) == [ada]
    ada.delete()
    upkeep.catch_up()
    assert not Standing.objects.exists()


def test_a_guest_is_shown_where_they_would_stand_and_stands_there_with_an_account(ada, bob, cy):
    guest = create_guest()
    for player, time_ms in ((ada, 100), (guest, 200), (bob, 300)):
        finished(player, time_ms=time_ms)
    seen = page(guest)
    assert [(row.rank, row.player) for row in seen.rows] == [(1, ada), (2, bob)]
    assert (seen.own.rank, seen.own.listed) == (2, False)

    guest_adopted.send(User, guest=guest, account=cy)
    assert players_on(table()) == [ada, cy, bob]


def test_my_rank_is_the_same_on_every_page_even_among_ties(db, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 3)
    moment = timezone.now()
    for n in range(8):
        finished(account(), time_ms=100 + n % 2, at=moment - timedelta(seconds=n % 3))
    listed = [row for number in (1, 2, 3) for row in page(None, number).rows]
    assert [row.rank for row in listed] == [1, 2, 3, 4, 5, 6, 7, 8]
    for row in listed:
        assert [page(row.player, number).own.rank for number in (1, 2, 3)] == [row.rank] * 3


def test_the_people_i_follow_are_ranked_with_me(ada, bob, cy):
    for player, time_ms in ((cy, 100), (bob, 200), (ada, 300)):
        finished(player, time_ms=time_ms)
    Follow.objects.create(follower=ada, followed=bob)
    Follow.objects.create(follower=cy, followed=ada)
    seen = page(ada, following=True)
    assert [(row.rank, row.player) for row in seen.rows] == [(1, bob), (2, ada)]
    assert seen.own.rank == 2
    ban(bob)
    assert [row.player for row in page(ada, following=True).rows] == [ada]
