"""Games played move by move through the referee, and the tables that they reach."""

from datetime import timedelta

from game.leaderboards.tables import Metric, practice_table
from game.play import dealing, starting
from game.races import lifecycle, lobby
from game.races.lifecycle import arrange
from game.races.terms import Terms
from tests.leaderboards.history import players_on, rows, table
from tools.harness import winning
from tools.harness.players import game_in, let_time_pass, play, running_race, solo_game


def practice_rows(deal, clean=False):
    return rows(practice_table(deal.pk, Metric.TIME, clean))


def test_a_friendly_race_win_is_on_the_default_page_once_the_race_has_ended(client, ada, bob):
    race = running_race(ada, bob)
    won = game_in(race, ada)
    play(won, winning.ACTIONS)
    assert ada.username not in client.get("/leaderboards/").text

    play(game_in(race, bob), [["stop"]])
    page = client.get("/leaderboards/").text
    assert ada.username in page
    assert f"/games/{won.public_id}/replay/" in page
    assert bob.username not in page
    assert players_on(table(clean=True)) == []


def test_a_race_that_runs_to_its_deadline_reaches_the_tables(ada, bob):
    race = running_race(ada, bob, rated=True)
    play(game_in(race, bob), winning.ACTIONS)
    play(game_in(race, ada), winning.ACTIONS[:10])
    let_time_pass(race, timedelta(minutes=2))
    assert lifecycle.finish_if_overdue(race)
    assert players_on(table(clean=True)) == [bob]
    assert players_on(table("rating")) == [bob, ada]


def test_a_race_on_a_typed_seed_goes_on_that_seeds_table_alone(client, ada, bob):
    race = arrange(ada, Terms(suits=1), dealing.typed_deal(winning.SEED, 1))
    lobby.join(race.pk, bob.pk)
    lobby.start(race.pk, ada.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, ada), winning.ACTIONS)
    play(game_in(race, bob), [["stop"]])
    assert ada.username in client.get("/leaderboards/seed/", {"seed": " SOIE "}).text
    assert players_on(table()) == []


def test_replaying_a_known_deal_very_fast_sets_no_ranked_record(clock, ada):
    first = solo_game(ada)
    clock.advance(minutes=9)
    play(first, winning.ACTIONS)
    again = starting.start_practice(ada, first.deal)
    play(again, winning.ACTIONS)
    assert [row.game for row in rows(table())] == [first]
    assert [row.streak for row in rows(table("streak"))] == [1]
    assert [row.game for row in practice_rows(first.deal)] == [again]


def test_asking_for_the_seed_makes_a_win_practice(ada):
    game = solo_game(ada)
    play(game, [["reveal"], *winning.ACTIONS])
    assert players_on(table()) == players_on(table("streak")) == []
    assert [row.game for row in practice_rows(game.deal)] == [game]


def test_a_hint_before_a_reload_keeps_the_win_off_the_clean_tables(ada):
    game = solo_game(ada)
    play(game, [["hint"]])
    play(game, winning.ACTIONS)  # from the stored log, as after a reload
    assert players_on(table()) == [ada]
    assert players_on(table(clean=True)) == []


def test_a_minute_spent_staring_at_the_deal_counts(clock, ada):
    game = solo_game(ada)
    clock.advance(minutes=1)
    play(game, winning.ACTIONS)
    (row,) = rows(table())
    assert 60_000 <= row.game.result.time_ms < 61_000


def test_moves_that_arrive_all_at_once_make_a_win_like_any_other(ada):
    play(solo_game(ada), winning.ACTIONS)
    (row,) = rows(table("moves", clean=True))
    assert row.game.result.moves == len(winning.ACTIONS)


def test_a_paused_game_is_on_every_table_but_the_fastest(ada):
    play(solo_game(ada), [["pause"], ["resume"], *winning.ACTIONS])
    assert players_on(table("time")) == []
    assert players_on(table("moves")) == players_on(table("score")) == [ada]


def test_a_game_played_on_from_the_middle_is_on_no_table(ada):
    deal = dealing.typed_deal(winning.SEED, 1)
    board = play(starting.start_practice(ada, deal), winning.ACTIONS[:5]).cards.board
    assert play(starting.start_practice(ada, deal, board), winning.ACTIONS[5:]).cards.board.won
    assert practice_rows(deal) == []
