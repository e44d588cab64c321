from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.leaderboards import upkeep
from game.leaderboards.derive import ratings as derive_ratings
from game.leaderboards.models import KeptRating, Pending, RatingChange
from game.races import lifecycle, lobby
from tests.api.programs import bot_account
from tests.leaderboards.history import players_on, raced, rows, table, void
from tools.harness.players import account, game_in, play, room, running_race
from tools.harness.winning import ACTIONS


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
    raced(ada, bob, cy, places=(1, 1, 3), forfeits=[cy])
    after = ratings()
    assert after[ada] == after[bob] > 1500 > after[cy]


def test_when_everyone_forfeits_nobody_gains(ada, bob):
    raced(ada, bob, places=(1, 1), forfeits=(ada, bob))
    assert ratings() == {ada: 1424, bob: 1424}


def established():
    return [row.player for row in rows(table("rating")) if not row.provisional]


def test_a_provisional_rating_is_listed_after_the_established_ones(clock, ada, bob, cy):
    for _ in range(3):
        raced(ada, bob)
    clock.advance(days=1)
    raced(cy, bob)
    assert established() == []
    raced(account(), bob)
    assert established() == [bob]
    first, second, *_ = rows(table("rating"))
    assert (first.player, first.rating < second.rating) == (bob, True)


def test_a_rating_is_provisional_until_its_second_day(client, clock, ada, bob):
    def provisional():
        records = client.get(f"/api/v1/players/{ada.username}/").json()["records"]
        return records[0]["rating"]["provisional"]

    for _ in range(6):
        raced(ada, account())
    assert (established(), provisional()) == ([], True)
    clock.advance(days=1)
    raced(ada, bob)
    assert (established(), provisional()) == ([ada], False)


def test_a_rating_is_provisional_until_its_third_rival_who_played(clock, ada, bob, cy):
    third = account()
    for _ in range(5):
        raced(ada, bob, cy, third, idle=[third])
        clock.advance(days=1)
    assert established() == []
    raced(ada, third)
    assert established() == [ada]


def test_races_that_were_left_early_establish_no_rating(clock, ada, bob, cy):
    for _ in range(5):
        raced(bob, cy, account(), ada, forfeits=[ada], idle=[ada])
        clock.advance(days=1)
    assert established() == [bob, cy]


@pytest.mark.parametrize("own_moves", [0, 9, 30])
def test_hosting_new_accounts_that_forfeit_gains_nothing(ada, own_moves):
    for _ in range(3):
        puppets = [account(), account()]
        race = running_race(ada, *puppets, rated=True)
        for puppet in puppets:
            play(game_in(race, puppet), [["forfeit"]])
        play(game_in(race, ada), [*ACTIONS[:own_moves], ["stop"]])
    after = ratings()
    assert ada not in after
    assert (len(after), max(after.values()) < 1500) == (6, True)


@pytest.mark.parametrize(
    ("winners_moves", "leavers_moves", "gain"), [(30, 9, 0), (30, 10, 76), (9, 10, 0), (10, 10, 76)]
)
def test_a_gain_takes_ten_moves_of_both_and_leaving_always_costs(
    ada, bob, winners_moves, leavers_moves, gain
):
    race = running_race(ada, bob, rated=True)
    play(game_in(race, bob), [*ACTIONS[:leavers_moves], ["forfeit"]])
    play(game_in(race, ada), [*ACTIONS[:winners_moves], ["stop"]])
    assert {ada: 1500} | ratings() == {ada: 1500 + gain, bob: 1424}


def test_those_who_played_are_rated_as_if_the_others_had_not_come(ada, bob, cy):
    ahead = account()
    raced(ahead, ada, bob, cy, idle=[ahead, cy])
    after = ratings()
    assert after.pop(cy) < 1500
    assert after == {ada: 1576, bob: 1424}


def test_a_seat_whose_guest_signs_in_before_the_start_is_rated(ada, bob):
    guest = create_guest()
    race = room(bob, guest, rated=True)
    guest_adopted.send(User, guest=guest, account=ada)
    lobby.set_ready(race.pk, ada.pk, True)
    lobby.start(race.pk, bob.pk)
    race.refresh_from_db()
    assert race.changes_ratings
    assert not game_in(race, ada).assisted


@pytest.mark.parametrize("make_third", [create_guest, bot_account])
def test_a_guests_or_a_bots_seat_leaves_everyone_unrated_and_no_game_clean(ada, bob, make_third):
    third = make_third()
    race = running_race(ada, bob, third, rated=True, allow_bots=True)
    play(game_in(race, third), [["deal"]] * 5 + [["forfeit"]])
    play(game_in(race, bob), [*ACTIONS[:20], ["forfeit"]])
    play(game_in(race, ada), ACTIONS)
    assert (players_on(table()), players_on(table(clean=True))) == ([ada], [])
    assert not RatingChange.objects.exists()


def test_bots_are_rated_among_themselves_on_their_own_table(ada, bob):
    one, other = bot_account(), bot_account()
    raced(one, other)
    raced(ada, bob)
    assert ratings() == {ada: 1576, bob: 1424}
    assert players_on(table("rating", bots=True)) == [one, other]


def test_races_under_the_old_rules_keep_them_through_voids_and_rebuilds(ada, bob, cy):
    earlier = raced(cy, account(), old_rules=True)
    for _ in range(5):
        raced(ada, bob, forfeits=[bob], idle=[ada, bob], old_rules=True)
    before = ratings()
    assert (before[ada] > 1576, established()) == (True, [ada, bob])
    later = raced(ada, bob)
    assert established() == [ada, bob]
    void(game_in(later, ada))
    void(game_in(earlier, cy))
    assert ratings() == {ada: before[ada], bob: before[bob]}
    upkeep.rebuild()
    assert (ratings(), established()) == ({ada: before[ada], bob: before[bob]}, [ada, bob])


def test_a_rating_established_under_the_old_rules_stays_so_when_a_rival_is_voided(ada, bob):
    races = [raced(ada, bob, old_rules=True) for _ in range(5)]
    KeptRating.objects.create(racer=ada.pk, suits=1)
    void(game_in(races[-1], bob))
    void(game_in(races[0], bob))
    assert established() == [ada]
    raced(ada, bob)
    assert established() == [ada]
    assert not RatingChange.objects.filter(racer=ada.pk).latest("ended", "race").provisional


def test_todays_rating_table_lists_those_who_raced_today(clock, ada, bob, cy):
    raced(ada, bob)
    clock.advance(days=1)
    raced(cy, bob)
    assert players_on(table("rating", period="today")) == [cy, bob]


def test_a_race_with_a_guest_stays_unrated_when_they_sign_up_later(ada, bob, cy):
    guest = create_guest()
    raced(guest, ada, bob)
    guest_adopted.send(User, guest=guest, account=cy)
    upkeep.rebuild()
    assert ratings() == {}


def test_a_guest_who_logs_in_after_winning_is_still_not_rated(ada, bob):
    guest = create_guest()
    race = running_race(guest, bob, rated=True)
    play(game_in(race, guest), ACTIONS)
    guest_adopted.send(User, guest=guest, account=ada)
    play(game_in(race, bob), [*ACTIONS[:10], ["stop"]])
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
    upkeep.finish_rerating()
    assert ratings() == before


@pytest.mark.parametrize(
    ("arrives_after", "rated"), [(None, False), (timedelta(minutes=2), False), (timedelta(), True)]
)
def test_nobody_is_rated_who_was_not_at_their_table_for_the_start(
    clock, ada, bob, arrives_after, rated
):
    race = running_race(ada, bob, rated=True, no_shows=[bob])
    play(game_in(race, ada), ACTIONS[:10])
    if arrives_after is not None:
        clock.moment += arrives_after
        lifecycle.note_arrival(game_in(race, bob))
    clock.moment += race.time_limit
    lifecycle.sweep()
    assert ratings() == ({bob: 1424} if rated else {})
