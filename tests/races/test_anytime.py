from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.play import ending
from game.play.models import Game
from game.privacy.deletion import delete_account
from game.races import chat, lifecycle, lobby, matches
from game.races.access import race_for
from game.races.formats.anytime import AnyTime
from game.races.room_view import RoomView
from game.races.rooms import read_room
from tests.races.staging import STOP, age_lobby, fresh, refused, seat_of, seated
from tools.harness.players import game_in, let_time_pass, play, room, start_run
from tools.harness.winning import ACTIONS, SEED, to_runs

DAY = timedelta(days=1)


def run(race, player, actions):
    play(start_run(race, player), actions)
    return game_in(race, player)


def places(race):
    return [seat.place for seat in race.seats.all()]


def seen_by(race, player):
    return RoomView.of(read_room(race.code), player and player.pk)


def test_it_stays_open_unvisited_until_its_date_and_places_those_who_ran(client, ann, bob, cy):
    race = room(ann, bob, cy, days=3)
    run(race, bob, [*ACTIONS[:3], STOP])
    run(race, ann, ACTIONS)
    age_lobby(race, 2 * DAY)
    let_time_pass(race, 2 * DAY)
    lifecycle.sweep()
    assert (fresh(race).phase, fresh(race).host, fresh(race).deal.secret) == ("lobby", ann, True)
    let_time_pass(race, DAY)
    lifecycle.sweep()
    assert (fresh(race).phase, places(race)) == ("finished", [1, 2, None])
    answer = client.get(f"/api/v1/races/{race}/").json()
    assert [(seat["place"], seat["points"]) for seat in answer["seats"]] == [
        (1, 3),
        (2, 1),
        (None, None),
    ]
    assert (answer["seed"], answer["days"], answer["ranked"]) == (SEED, 3, False)
    assert client.get(f"/races/{race}/replay/").status_code == 200
    upkeep.catch_up()
    assert not Standing.objects.exists()


def test_an_open_race_gives_the_sweep_nothing_to_do(ann, bob, django_assert_max_num_queries):
    race = room(ann, bob, days=1)
    run(race, ann, [STOP])
    age_lobby(race, timedelta(hours=12))
    with django_assert_max_num_queries(1):
        lifecycle.sweep()


def test_a_run_that_times_out_while_another_is_ended_does_not_close_the_race(ann, bob, monkeypatch):
    race, end = room(ann, bob, days=1), ending.end
    overdue, nearly = (start_run(race, player) for player in (ann, bob))
    now = nearly.deadline - timedelta(milliseconds=1)
    Game.objects.filter(pk=overdue.pk).update(deadline=now)
    monkeypatch.setattr(timezone, "now", lambda: now)

    def end_slowly(*arguments):
        end(*arguments)
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(seconds=1))

    monkeypatch.setattr(ending, "end", end_slowly)
    lifecycle.sweep()
    assert (game_in(race, ann).outcome, fresh(race).phase) == ("timed_out", "lobby")


def test_each_racer_has_one_run_and_cannot_trade_it_for_another(ann, bob, cy):
    race = room(ann, bob, days=1)
    with refused("not_seated"):
        lobby.start(race.pk, cy.pk)
    run(race, bob, [STOP])
    with refused("already_started"):
        lobby.start(race.pk, bob.pk)
    with refused("already_started"):
        lobby.leave(race.pk, bob.pk)
    with refused("already_started"):
        lobby.kick(race.pk, ann.pk, seat_of(race, bob))
    assert not race.bans.exists()


def test_a_run_has_its_own_time_limit_which_no_win_shortens(ann, bob):
    race = room(ann, bob, days=1, goal=1)
    slow = start_run(race, bob)
    run(race, ann, to_runs(1))
    assert game_in(race, bob).deadline == slow.deadline
    let_time_pass(race, race.time_limit + lifecycle.COUNTDOWN)
    lifecycle.sweep()
    assert (game_in(race, bob).outcome, fresh(race).phase) == ("timed_out", "lobby")
    assert fresh(race).deadline == race.closes_at


def test_it_closes_when_every_seat_is_taken_and_has_run(ann, bob):
    race = room(ann, days=1, capacity=2)
    run(race, ann, [STOP])
    assert fresh(race).phase == "lobby"
    lobby.join(race.pk, bob.pk)
    run(race, bob, [ACTIONS[0], STOP])
    assert (fresh(race).phase, places(race)) == ("finished", [2, 1])


@pytest.mark.parametrize("by", ["the host", "its date"])
def test_a_run_under_way_finishes_after_the_close_but_no_other_starts(ann, bob, cy, by):
    race = room(ann, bob, days=1)
    let_time_pass(race, DAY - timedelta(minutes=1))
    game = start_run(race, bob)
    if by == "the host":
        with refused("host_only"):
            matches.close(race.pk, bob.pk)
        matches.close(race.pk, ann.pk)
    else:
        let_time_pass(race, timedelta(minutes=2))
    assert race_for(None, race.code).deal.secret
    with refused("match_over"):
        lobby.start(race.pk, ann.pk)
    with refused("match_over"):
        lobby.join(race.pk, cy.pk)
    play(game, ACTIONS)
    assert (fresh(race).phase, places(race)) == ("finished", [None, 1])
    assert fresh(race).ended_at >= game_in(race, bob).ended_at


def test_one_that_nobody_ran_closes_too(client, ann):
    race = room(ann, days=1)
    matches.close(race.pk, ann.pk)
    assert (fresh(race).phase, places(race)) == ("finished", [None])
    for path in (f"/races/{race}/", f"/races/{race}/replay/", f"/api/v1/matches/{race}/"):
        assert client.get(path).status_code == 200


def test_only_those_whose_run_has_ended_see_replays_and_nobody_gets_the_deal(
    client, client_of, ann, bob, cy
):
    race = room(ann, bob, cy, days=1)
    game = run(race, ann, ACTIONS).get_absolute_url()
    start_run(race, bob)
    replays = [f"{game}replay/", f"{game}replay.json", f"/races/{race}/replay/"]
    secrets = [f"{game}record.json", f"{game}review/", f"{game}race/", f"/api/v1{game}"]
    secrets += [f"/api/v1/races/{race}/"]
    for visitor in (client, client_of(bob), client_of(cy)):
        assert [path for path in replays + secrets if visitor.get(path).status_code == 200] == []
    play(game_in(race, bob), [STOP])
    start_run(race, cy)
    for visitor in (client_of(ann), client_of(bob)):
        for page in map(visitor.get, replays):
            assert (page.status_code, SEED in page.text) == (200, False)
        assert len(page.context["recordings"]) == 2
        assert [path for path in secrets if visitor.get(path).status_code == 200] == []
    assert client.get(f"/api/v1/matches/{race}/").json()["standings"] == []
    assert client.get(f"/api/v1/players/{ann.username}/games/").json()["games"] == []


def test_the_room_tells_who_has_run_but_not_how_until_ones_own_run_has_ended(ann, bob):
    race = room(ann, bob, days=1)
    chat.say(race.pk, ann.pk, "Good luck")
    game = run(race, ann, ACTIONS)
    chat.say(race.pk, ann.pk, "A king hides in the first column")
    for viewer in (None, bob):
        view = seen_by(race, viewer)
        shown = view.room(timezone.now())
        assert (shown.race.phase, shown.race.deadline, shown.race.days) == ("lobby", None, 1)
        assert [(s.started, s.game, s.won) for s in shown.seats] == [
            (True, None, False),
            (False, None, False),
        ]
        assert [line.text for line in view.chat()] == ["Good luck"]
    run(race, bob, [STOP])
    view = seen_by(race, bob)
    assert (view.room(timezone.now()).seats[0].game, len(view.chat())) == (game.public_id, 2)


def test_signing_in_gives_no_second_run(ann, bob):
    race, guest = room(ann, bob, days=1), create_guest()
    lobby.join(race.pk, guest.pk)
    game = run(race, guest, [ACTIONS[0], STOP])
    guest_adopted.send(sender=User, guest=guest, account=bob)
    assert (seated(race), game_in(race, bob)) == ([ann, bob], game)


def test_deleted_accounts_keep_nobody_waiting_and_leave_a_host(ann, bob, cy):
    race = room(ann, bob, cy, days=1)
    run(race, ann, [ACTIONS[0], STOP])
    start_run(race, bob)
    delete_account(ann)
    delete_account(bob)
    assert fresh(race).host == cy
    matches.close(race.pk, cy.pk)
    assert places(race) == [1, 2, None]


def test_a_host_has_a_limited_number_open_apart_from_their_live_rooms(ann):
    races = [room(ann, days=1) for _ in range(AnyTime.most_open)]
    with refused("too_many_rooms"):
        room(ann, days=1)
    room(ann)
    lobby.leave(races[0].pk, ann.pk)
    assert fresh(races[0]).phase == "expired"
    room(ann, days=1)
