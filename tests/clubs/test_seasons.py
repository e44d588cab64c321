from datetime import date

import pytest

from game.accounts.guests import guest_adopted
from game.clubs import membership, seasons
from game.moderation.sanctions import set_voided
from game.privacy.deletion import delete_account
from game.races import lifecycle
from tests.clubs.staging import STOP, member, play_a_day, run, season
from tests.support.players import game_in
from tests.support.winning import ACTIONS


def champions(club):
    return [(row.month, row.player) for row in seasons.champions(club)]


def test_points_arrive_when_the_deal_closes(club, clock, client, ann, bob, guest):
    run(club, clock, guest, ACTIONS)
    run(club, clock, ann, [*ACTIONS[:2], STOP])
    run(club, clock, bob, [["forfeit"]])
    assert season(client, club) == []
    clock.advance(days=1)
    assert season(client, club) == [(1, "Gus", 4), (2, ann.username, 2), (3, bob.username, 0)]


def test_ties_go_to_first_places_then_to_the_last_deal(club, clock, client, ann, bob, guest):
    play_a_day(club, clock, ann, guest, bob)
    play_a_day(club, clock, bob, guest, ann)
    assert season(client, club) == [(1, bob.username, 4), (2, ann.username, 4), (3, "Gus", 4)]


def test_a_month_ends_by_the_clubs_clock_and_leaves_a_champion(
    club, clock, client, client_of, ann, bob
):
    membership.change(club, club.name, zone="Pacific/Auckland")
    club.refresh_from_db()
    clock.advance(days=12)  # just after midnight on 30 June there
    play_a_day(club, clock, bob, ann)
    assert (season(client, club), champions(club)) == ([], [(date(2026, 6, 1), bob)])
    play_a_day(club, clock, ann)
    assert season(client, club) == [(1, ann.username, 1)]
    june = client_of(ann).get(f"{club.path}season/?month=2026-06").context["rows"]
    assert [(row.player, row.points) for row in june] == [(bob, 2), (ann, 1)]
    assert client_of(ann).get(f"{club.path}season/?month=2026-13").status_code == 404


def test_a_week_counts_for_the_month_in_which_it_ends(club, clock, client, ann):
    membership.change(club, club.name, every="week")
    clock.advance(days=12)  # Monday 29 June
    run(club, clock, ann, [["deal"], STOP])
    clock.advance(days=7)
    assert (season(client, club), champions(club)) == ([(1, ann.username, 1)], [])


def test_a_voided_run_loses_its_points(club, clock, client, ann, bob):
    race = play_a_day(club, clock, ann, bob)
    set_voided(game_in(race, ann).result, True)
    assert season(client, club) == [(1, bob.username, 2), (2, ann.username, 0)]


def test_whoever_leaves_is_off_the_table_until_they_return(club, clock, client, ann, bob):
    play_a_day(club, clock, bob, ann)
    membership.leave(member(club, bob))
    assert season(client, club) == [(1, ann.username, 1)]
    membership.join(club, bob)
    assert season(client, club) == [(1, bob.username, 2), (2, ann.username, 1)]


def test_a_past_champion_stays_one_even_under_no_name(club, clock, ann, bob):
    race = play_a_day(club, clock, bob, ann)
    clock.advance(days=20)
    membership.leave(member(club, bob))
    lifecycle.place_again(game_in(race, ann))
    assert champions(club) == [(date(2026, 6, 1), bob)]
    delete_account(bob)
    lifecycle.place_again(game_in(race, ann))
    assert champions(club) == [(date(2026, 6, 1), None)]


@pytest.mark.parametrize(("already_a_member", "points"), [(False, 4), (True, 3)])
def test_a_guests_points_go_to_their_account(
    club, clock, client, ann, bob, cy, guest, already_a_member, points
):
    """Of two runs on one deal, the account's own counts."""
    play_a_day(club, clock, guest, ann)
    play_a_day(club, clock, guest, bob)
    account = bob if already_a_member else cy
    guest_adopted.send(sender=None, guest=guest, account=account)
    leader, *others = season(client, club)
    assert leader == (1, account.username, points)
    assert {name for _, name, _ in others} == {ann.username, bob.username} - {account.username}


def test_a_head_to_head_record_covers_this_clubs_deals(club, clock, client_of, ann, bob):
    for order in [(ann, bob), (ann, bob), (bob, ann), (ann,)]:
        play_a_day(club, clock, *order)
    other = membership.found(bob, name="Other")
    membership.join(other, ann)
    play_a_day(other, clock, bob, ann)
    page = client_of(ann).get(f"{club.path}members/{member(club, bob).pk}/")
    assert page.context["record"] == (bob, 2, 0, 1)
