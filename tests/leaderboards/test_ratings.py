from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.leaderboards import upkeep
from game.leaderboards.derive import ratings as derive_ratings
from game.leaderboards.models import Pending, RatingChange
from game.races import lifecycle
from tests.leaderboards.history import players_on, raced, rows, table, void
from tests.support.players import game_in, play, running_race
from tests.support.winning import ACTIONS


def ratings(suits=1):
    return {row.player: row.rating for row in rows(table("rating", suits=suits))}


def test_a_rated_race_moves_ratings_for_its_number_of_suits_alone(ada, bob):
    raced(ada, bob, suits=2)
    raced(bob, ada, suits=4, rated=False)
    assert ratings(2) == {ada: 1576, bob: 1424}
    assert ratings(1) == ratings(4) == {}


def test_a_race_is_rated_once_however_often_it_is_queued(ada, bob):
    race = raced(ada, bob)
    before = ratings()
    upkeep.queue(Pending.Kind.RACE, [race.pk, race.pk])
    assert ratings() == before
    assert RatingChange.objects.count() == 2


def test_equally_rated_racers_who_tie_get_equal_changes(ada, bob, cy):
    race = running_race(ada, bob, cy, rated=True)
    for player, action in ((ada, "stop"), (bob, "stop"), (cy, "forfeit")):
        play(game_in(race, player), [[action]])
    after = ratings()
    assert after[ada] == after[bob] > 1500 > after[cy]


def test_when_everyone_forfeits_nobody_gains(ada, bob):
    raced(ada, bob, places=(1, 1), forfeits=(ada, bob))
    assert ratings() == {ada: 1424, bob: 1424}


def test_a_rating_is_provisional_and_listed_last_until_the_fifth_race(ada, bob, cy):
    for _ in range(4):
        raced(ada, bob)
    assert all(row.provisional for row in rows(table("rating")))
    raced(cy, bob)
    listed = rows(table("rating"))
    assert [(row.player, row.provisional) for row in listed] == [
        (bob, False),
        (ada, True),
        (cy, True),
    ]
    assert listed[0].rating < listed[2].rating


def test_todays_rating_table_lists_those_who_raced_today(clock, ada, bob, cy):
    raced(ada, bob)
    clock.advance(days=1)
    raced(cy, bob)
    assert players_on(table("rating", period="today")) == [cy, bob]


def test_guests_are_not_rated_and_signing_up_later_changes_nobody(ada, bob, cy):
    guest = create_guest()
    raced(guest, ada)
    raced(guest, ada, bob)
    assert ratings() == {ada: 1576, bob: 1424}
    guest_adopted.send(User, guest=guest, account=cy)
    upkeep.rebuild()
    assert ratings() == {ada: 1576, bob: 1424}


def test_a_guest_who_logs_in_after_winning_is_still_not_rated(ada, bob):
    guest = create_guest()
    race = running_race(guest, bob, rated=True)
    play(game_in(race, guest), ACTIONS)
    guest_adopted.send(User, guest=guest, account=ada)
    play(game_in(race, bob), [["stop"]])
    assert race.seats.get(player=ada).place == 1
    assert ratings() == {}


def test_deleting_an_account_changes_no_rival_even_after_a_rebuild(ada, bob, cy):
    raced(ada, bob)
    raced(cy, ada)
    before = ratings()
    del before[ada]
    ada.delete()
    assert ratings() == before
    upkeep.rebuild()
    assert ratings() == before


def test_voiding_a_result_gives_back_what_it_took_in_later_races_too(ada, bob, cy):
    cheated = raced(ada, bob)
    raced(bob, cy)
    assert ratings()[cy] != 1424
    void(game_in(cheated, ada))
    assert ratings() == {bob: 1576, cy: 1424}


def test_races_are_rated_in_the_order_in_which_they_ended(ada, bob):
    raced(ada, bob)
    upkeep.catch_up()
    raced(bob, ada, at=timezone.now() - timedelta(minutes=1))
    assert ratings()[ada] > ratings()[bob]  # the later win, as the underdog, is worth more


def test_a_long_rerating_goes_on_in_stretches_to_the_same_end(monkeypatch, clock, ada, bob, cy):
    at = clock.moment  # even races that end in one instant have an order
    races = [raced(*pair, at=at) for pair in [(ada, bob), (bob, cy), (cy, ada)] * 3]
    before = ratings()
    void(game_in(races[0], ada))
    at_once = ratings()
    monkeypatch.setattr(derive_ratings, "STRETCH", 2)
    void(game_in(races[0], ada), False)
    assert ratings() == at_once != before
    upkeep.rate_onward()
    assert ratings() == before


@pytest.mark.parametrize(
    ("arrives_after", "rated"), [(None, False), (timedelta(minutes=2), False), (timedelta(), True)]
)
def test_nobody_is_rated_who_was_not_at_their_table_for_the_start(
    clock, ada, bob, arrives_after, rated
):
    race = running_race(ada, bob, rated=True, no_shows=[bob])
    play(game_in(race, ada), ACTIONS[:5])
    if arrives_after is not None:
        clock.moment += arrives_after
        lifecycle.note_arrival(game_in(race, bob))
    clock.moment += race.time_limit
    lifecycle.sweep()
    assert ratings() == ({ada: 1576, bob: 1424} if rated else {})
