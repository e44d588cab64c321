from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from game.accounts.guests import create_guest
from game.moderation.voids_and_bans import set_banned, set_voided
from game.privacy.deletion import delete_account
from game.races import attendance, lifecycle, lobby, matches
from game.races.models import Race
from game.races.room_view import you_in
from game.races.rooms import read_room
from tests.races.staging import (
    FORFEIT,
    STOP,
    age_lobby,
    connect,
    fresh,
    refused,
    room_shown,
    seated,
)
from tools.harness import winning
from tools.harness.players import account, game_in, let_time_pass, play, room, running_race
from tools.harness.winning import ACTIONS, to_runs

FAR, NEAR, NOWHERE = [*ACTIONS[:8], STOP], [*ACTIONS[:2], STOP], [STOP]


def play_round(race, lines):
    """Start the race if need be, and have each player play their line, in turn."""
    if fresh(race).starts_at is None:
        winning.rig(race.deal)
        race.seats.update(ready=True)
        lobby.start(race.pk, race.host_id)
        let_time_pass(race, lifecycle.COUNTDOWN)
    for player, actions in lines.items():
        play(game_in(race, player), actions)
    return fresh(race)


def next_round(race):
    return matches.open_next_round(race.pk, race.host_id)


def shown(race):
    return room_shown(race)


def table(race):
    return [(row.place, row.player.name, row.points) for row in shown(race).table]


def points_in(race):
    return [seat.points for seat in race.seats.all()]


def test_points_are_for_playing_for_each_rival_behind_and_for_the_goal(ann, bob, cy):
    idle, quitter = account(), account()
    lines = {ann: to_runs(1), bob: FAR, cy: NEAR, idle: NOWHERE, quitter: [*ACTIONS[:9], FORFEIT]}
    assert points_in(play_round(room(*lines, goal=1), lines)) == [6, 4, 3, 0, 0]


def test_a_voided_result_loses_its_points_and_those_behind_it_gain(ann, bob):
    race = play_round(room(ann, bob), {ann: FAR, bob: NEAR})
    set_voided(game_in(race, ann).result, True)
    assert points_in(race) == [0, 2]


def test_a_match_runs_its_rounds_on_fresh_deals_and_then_is_over(client, ann, bob):
    first = play_round(room(ann, bob, rounds=2, goal=1), {ann: FAR, bob: NEAR})
    api = client.get(f"/api/v1/matches/{first}/").json()
    assert (api["finished"], api["rounds"]) == (False, [first.code])
    second = next_round(first)
    info = shown(second).race
    assert (info.match.code, info.match.round, info.match.rounds) == (first.code, 2, 2)
    assert (info.goal, info.final, second.deal.secret) == (1, True, True)
    assert table(second) == [(1, ann.username, 2), (2, bob.username, 1)]

    second = play_round(second, {bob: to_runs(1), ann: NEAR})
    assert [(row.gained, row.place_before) for row in shown(second).table] == [(3, 2), (1, 1)]
    assert table(first) == [(1, ann.username, 2), (2, bob.username, 1)]
    assert client.get(f"/api/v1/matches/{first}/").json() == {
        "code": first.code,
        "finished": True,
        "rounds": [first.code, second.code],
        "standings": [
            {"place": 1, "player": {"name": bob.username, "kind": "account"}, "points": 4},
            {"place": 2, "player": {"name": ann.username, "kind": "account"}, "points": 3},
        ],
    }
    with refused("match_over"):
        next_round(second)
    again = matches.open_next_round(second.pk, ann.pk, new_match=True)
    assert (again.match.code, again.round, again.match.rounds, table(again)) == (
        again.code,
        1,
        2,
        [],
    )
    assert matches.present_round(first) == second


def test_a_tie_goes_to_the_most_first_places(ann, bob, cy):
    race = play_round(room(ann, bob, cy, rounds=3), {ann: FAR, bob: NEAR, cy: NOWHERE})
    race = next_round(race)
    lobby.join(race.pk, cy.pk)
    race = play_round(race, {cy: FAR, bob: NEAR, ann: [ACTIONS[0], STOP]})
    assert table(race) == [(1, ann.username, 4), (2, bob.username, 4), (3, cy.username, 3)]


def test_then_to_the_last_round_and_equals_share_a_place(ann, bob, cy):
    idle = account()
    race = room(ann, bob, cy, idle, rounds=3)
    race = play_round(race, {ann: FAR, bob: NEAR, cy: NOWHERE, idle: NOWHERE})
    race = play_round(next_round(race), {bob: FAR, ann: NEAR})
    race.seats.filter(player=bob).update(points=3)
    race.seats.filter(player=ann).update(points=2)
    places = [(place, name) for place, name, _ in table(race)]
    assert places == [(1, bob.username), (2, ann.username), (3, cy.username), (3, idle.username)]


def test_a_latecomer_sits_in_the_next_round_and_a_missed_round_costs_nothing(ann, bob):
    race, late = running_race(ann, bob, rounds=3), create_guest()
    for _ in range(2):
        assert matches.join(race, late.pk, "Mamie Jo") == race
    assert you_in(read_room(race.code), late.pk).waiting
    assert [one.nickname for one in shown(race).latecomers] == ["Mamie Jo"]
    race = next_round(play_round(race, {ann: FAR, bob: NEAR}))
    assert [(seat.mark, seat.nickname) for seat in race.seats.all()][2] == (3, "Mamie Jo")
    lobby.leave(race.pk, bob.pk)
    race = play_round(race, {late: FAR, ann: NEAR})
    assert table(race) == [(1, ann.username, 3), (2, str(late.pk), 2), (3, bob.username, 1)]
    assert you_in(read_room(race.code), bob.pk).mark == 2
    matches.join(race, bob.pk)
    assert next_round(race).seats.get(player=bob).mark == 2


@pytest.mark.django_db(transaction=True)
def test_those_who_join_as_the_next_round_opens_all_get_a_seat_and_a_mark_of_their_own(ann, bob):
    race = play_round(room(ann, bob, rounds=2), {ann: FAR, bob: NEAR})
    comers = [create_guest() for _ in range(4)]
    together = Barrier(len(comers) + 1)

    def arrive(player):
        with closing(connection):
            together.wait()
            return next_round(race) if player == ann else matches.join(race, player.pk)

    with ThreadPoolExecutor(together.parties) as threads:
        following, *_ = threads.map(arrive, [ann, *comers])
    assert set(seated(following)) == {ann, bob, *comers}
    assert sorted(seat.mark for seat in following.seats.all()) == [1, 2, 3, 4, 5, 6]


def test_nobody_queues_for_a_round_that_is_full_or_will_not_come(ann, bob, cy):
    with refused("room_full"):
        matches.join(running_race(ann, bob, rounds=2, capacity=2), cy.pk)
    with refused("match_over"):
        matches.join(running_race(ann, bob, rounds=1), cy.pk)


def test_a_latecomer_can_change_their_mind_or_be_deleted(ann, bob, cy):
    race, other = running_race(ann, bob, rounds=2), account()
    matches.join(race, cy.pk)
    matches.join(race, other.pk)
    lobby.leave(race.pk, cy.pk)
    delete_account(other)
    assert seated(next_round(play_round(race, {ann: FAR, bob: NEAR}))) == [ann, bob]


@pytest.mark.parametrize(("rated", "kept"), [(False, 2), (True, 1)])
def test_a_sleeping_phone_keeps_its_seat_unless_a_rating_is_at_stake(ann, bob, cy, rated, kept):
    race = room(ann, bob, cy, rounds=2, rated=rated)
    race = play_round(race, {ann: FAR, bob: NEAR, cy: NOWHERE})
    following = next_round(race)
    assert (seated(following), following.rated) == ([ann, bob][:kept], rated)


@pytest.mark.parametrize("rounds", [2, None])
def test_a_racer_who_joins_again_between_rounds_sits_in_the_next(ann, bob, cy, rounds):
    race = play_round(room(ann, bob, rounds=rounds, capacity=3), {ann: FAR, bob: NOWHERE})
    for player in (bob, cy, bob):
        matches.join(race, player.pk)
    assert [player.name for player in shown(race).latecomers] == [cy.username]
    assert seated(next_round(race)) == [ann, bob, cy]


def test_nobody_waits_for_a_racer_whom_a_moderator_has_banned(ann, bob, cy):
    race = play_round(room(ann, bob, cy, rounds=2), {ann: FAR, bob: NEAR, cy: NEAR})
    set_banned(bob, True)
    assert seated(next_round(race)) == [ann, cy]


def test_the_host_opens_the_next_round_unless_they_have_gone(ann, bob):
    race = play_round(room(ann, bob, rounds=2), {ann: FAR, bob: NEAR})
    with refused("host_only"):
        matches.open_next_round(race.pk, bob.pk)
    Race.objects.update(ended_at=timezone.now() - lifecycle.HOST_ABSENCE)
    connect(race, ann, bob)
    with refused("host_only"):
        matches.open_next_round(race.pk, bob.pk)
    connect(race, bob)
    following = matches.open_next_round(race.pk, bob.pk)
    assert (following.host, seated(following)) == (bob, [bob, ann])


@pytest.mark.parametrize("when", ["racing", "between rounds", "in the next lobby"])
def test_the_host_ends_a_match_early_and_its_points_stand(client, ann, bob, when):
    race = running_race(ann, bob, rounds=5)
    if when != "racing":
        play_round(race, {ann: FAR, bob: NEAR})
    if when == "in the next lobby":
        unplayed = next_round(race)
    with refused("host_only"):
        matches.close(race.pk, bob.pk)
    matches.close(race.pk, ann.pk)
    if when == "racing":
        assert not client.get(f"/api/v1/matches/{race}/").json()["finished"]
        play_round(race, {ann: FAR, bob: NEAR})
    if when == "in the next lobby":
        assert client.get(f"/races/{unplayed}/").url == f"/matches/{race}/"
    api = client.get(f"/api/v1/matches/{race}/").json()
    assert (api["finished"], [row["points"] for row in api["standings"]]) == (True, [2, 1])
    assert client.get(f"/matches/{race}/").url == f"/races/{race}/"
    with refused("match_over"):
        next_round(race)


def test_one_link_and_one_code_lead_to_the_present_round(client, client_of, ann, bob, cy):
    first = play_round(room(ann, bob, rounds=3), {ann: FAR, bob: NEAR})
    second = next_round(first)
    there = f"/races/{second}/"
    for path in (
        f"/matches/{first}/",
        f"/matches/{first.code.lower()}/",
        f"/races/{first}/",
        f"/races/?code=http://example.org/matches/{first}/",
    ):
        page = client.get(path, follow=True)
        assert page.redirect_chain[-1][0] == there
    assert page.context["page"]["invitation"] == f"/matches/{first}/"
    assert client.get(f"/races/{first}/?stay").status_code == 200
    assert client_of(cy).post(f"/matches/{first}/join/").url == there
    assert seated(second) == [ann, bob, cy]
    assert client.get("/matches/BBBBBB/").status_code == 404
    assert client.get("/api/v1/matches/BBBBBB/").status_code == 404


def test_the_first_code_and_link_of_a_series_lead_to_its_present_race(client_of, ann, bob, cy):
    first = present = room(ann, bob)
    for _ in range(2):
        present = next_round(play_round(present, {ann: FAR, bob: NEAR}))
        lobby.join(present.pk, bob.pk)
    assert client_of(cy).get("/races/", {"code": first.code}).url == f"/races/{present}/"
    assert client_of(cy).post(f"/races/{first}/rematch/").url == f"/races/{present}/"
    assert seated(present) == [ann, bob, cy]


def test_a_deleted_account_keeps_its_row_in_the_table(ann, bob):
    race = play_round(room(ann, bob, rounds=2), {ann: FAR, bob: NEAR})
    race = play_round(next_round(race), {ann: FAR, bob: NEAR})
    delete_account(bob)
    assert table(race) == [(1, ann.username, 4), (2, "", 2)]


def host_is_here(race):
    here = attendance.Headcount(frozenset({attendance.UNSEATED_HOST}), 1)
    attendance.report(race.pk, "tv", here)
    attendance.renew("tv", [race.pk], {race.pk: here.seats})


def test_a_host_runs_a_whole_match_without_a_seat(ann, bob, cy):
    race = room(ann, bob, cy, rounds=2, host_plays=False)
    you = you_in(read_room(race.code), ann.pk)
    assert (you.host, you.seat, shown(race).race.host) == (True, None, None)
    age_lobby(race, timedelta(minutes=2))
    host_is_here(race)
    connect(race, bob)
    lifecycle.sweep()
    assert shown(race).host_present
    following = next_round(play_round(fresh(race), {bob: FAR, cy: NEAR}))
    assert (following.host, seated(following)) == (ann, [bob, cy])
    lobby.join(following.pk, ann.pk)
    assert fresh(following).host_seen_at is None
    lobby.stand_aside(following.pk, ann.pk)
    assert (fresh(following).host, seated(following)) == (ann, [bob, cy])


def test_a_seatless_host_who_keeps_others_waiting_is_replaced(ann, bob):
    race = room(ann, bob, host_plays=False)
    age_lobby(race, timedelta(minutes=2))
    connect(race, bob)
    lifecycle.sweep()
    assert (fresh(race).host, fresh(race).host_seen_at) == (bob, None)
