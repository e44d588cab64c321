import re
from datetime import date

import pytest

from game.accounts.guests import guest_adopted
from game.clubs import membership, seasons
from game.moderation.voids_and_bans import set_voided
from game.privacy.deletion import delete_account
from game.races import lifecycle
from tests.clubs.staging import STOP, member, play_a_day, remove, run, season
from tools.harness.players import game_in, play
from tools.harness.winning import ACTIONS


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


def test_those_level_on_points_are_told_what_decided_their_places(
    club, clock, client_of, ann, bob, guest
):
    def notes(page=""):
        return re.findall("Level on points[\\w, ]+", client_of(ann).get(club.path + page).text)

    play_a_day(club, clock, ann, guest, bob)
    assert notes() == []
    play_a_day(club, clock, bob, guest, ann)
    assert notes() == [
        "Level on points and wins, ahead in the last deal",
        "Level on points and wins, behind in the last deal",
        "Level on points, with fewer wins",
    ]
    assert notes("season/") == notes()
    shown = seasons.top_and_own(club, guest.pk, length=1)
    assert [(row.player, *row.tie) for row in shown] == [
        (bob, "last_round", True),
        (guest, "wins", False),
    ]


def test_those_level_in_everything_are_told_so(club, clock, client_of, ann, bob):
    for player in (ann, bob):
        run(club, clock, player, [STOP])
    clock.advance(days=1)
    assert client_of(ann).get(club.path).text.count("Level on points, wins and the last deal") == 2


def test_a_month_ends_by_the_clubs_clock_and_leaves_a_champion(
    club, clock, client, client_of, ann, bob
):
    membership.change_settings(club, club.name, zone="Pacific/Auckland")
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
    membership.change_settings(club, club.name, every="week")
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
    other = membership.create_club(bob, name="Other")
    membership.join(other, ann)
    play_a_day(other, clock, bob, ann)
    page = client_of(ann).get(f"{club.path}members/{member(club, bob).pk}/")
    assert page.context["record"] == (bob, 2, 0, 1)


@pytest.fixture
def last_run(club, clock, ann, bob):
    """Ann leads June by a point, and Bob's run in its last deal has gone past midnight."""
    play_a_day(club, clock, ann)
    clock.advance(days=12, hours=11, minutes=58)
    race = run(club, clock, bob, [])
    clock.advance(minutes=3)
    return game_in(race, bob)


def test_a_month_has_no_champion_until_its_last_run_ends(club, client_of, ann, bob, last_run):
    june = f"{club.path}season/?month=2026-06"
    assert "Champions" not in client_of(ann).get(club.path).text
    assert "still being played" in client_of(ann).get(june).text
    play(last_run, ACTIONS)
    assert champions(club) == [(date(2026, 6, 1), bob)]
    assert "still being played" not in client_of(ann).get(june).text


def test_a_leader_removed_before_the_month_is_decided_is_no_champion(club, ann, bob, last_run):
    remove(club, ann)
    play(last_run, [STOP])
    assert [row.player for row in seasons.table(club, date(2026, 6, 1))] == [bob]
    assert champions(club) == []


def test_a_guest_champion_who_has_left_keeps_their_nickname(club, clock, client_of, ann, guest):
    play_a_day(club, clock, guest, ann)
    clock.advance(days=20)
    membership.leave(member(club, guest))
    for page in ("", "season/?month=2026-06"):
        html = client_of(ann).get(club.path + page).text
        assert "Gus (guest)" in html
        assert f"Guest {guest.pk}" not in html
