from datetime import timedelta

from game.play.models import Entry
from game.races import lobby
from game.races.formats.quick import GATHERING, SEAT_LIFETIME, quick_race
from game.races.lifecycle import HOST_ABSENCE, ROOM_LIFETIME, sweep
from tests.races.staging import age_lobby, connect, fresh, seated
from tools.harness.players import game_in, let_time_pass, room, running_race

A_MOMENT = timedelta(seconds=1)


def test_an_overdue_race_ends_with_nobody_looking(ann, bob):
    race = running_race(ann, bob)
    let_time_pass(race, race.time_limit)
    sweep()
    assert fresh(race).phase == "finished"


def test_an_abandoned_room_expires_and_a_visited_one_stays(ann, bob):
    abandoned, visited = room(ann), room(bob)
    for race in (abandoned, visited):
        age_lobby(race, ROOM_LIFETIME + A_MOMENT)
    connect(abandoned, viewers=1)
    connect(visited, bob)
    sweep()
    assert (fresh(abandoned).phase, fresh(visited).phase) == ("expired", "lobby")


def test_an_absent_host_hands_over_only_when_someone_is_kept_waiting(ann, bob):
    race = room(ann, bob)
    age_lobby(race, HOST_ABSENCE + A_MOMENT)
    sweep()
    assert fresh(race).host == ann
    connect(race, bob)
    sweep()
    assert (fresh(race).host, seated(race)) == (bob, [ann, bob])


def test_a_room_that_falls_back_to_its_absent_host_is_then_left_alone(ann, bob):
    race = room(ann)
    age_lobby(race, HOST_ABSENCE + A_MOMENT)
    lobby.join(race.pk, bob.pk)
    lobby.leave(race.pk, bob.pk)
    left = fresh(race)
    sweep()
    assert (fresh(race).version, left.host, left.phase) == (left.version, ann, "lobby")


def test_a_quick_race_starts_once_it_has_gathered(ann, bob):
    quick_race(ann, 1)
    race = quick_race(bob, 1)
    connect(race, ann, bob)
    sweep()
    assert fresh(race).starts_at is None
    age_lobby(race, GATHERING)
    sweep()
    assert fresh(race).starts_at is not None


def test_closing_the_tab_while_waiting_never_costs_a_rated_race(ann, bob):
    quick_race(ann, 1)
    race = quick_race(bob, 1)
    for wait, still_seated in ((GATHERING, [ann, bob]), (SEAT_LIFETIME, [bob])):
        age_lobby(race, wait)
        connect(race, bob)
        sweep()
        assert (fresh(race).phase, seated(race)) == ("lobby", still_seated)
    assert fresh(race).gathers_until is None


def test_one_race_that_raises_stops_no_other_and_is_logged_once(ann, bob, caplog):
    broken, sound, lobby_due = running_race(ann, bob), running_race(ann, bob), room(ann)
    Entry.objects.create(game=game_in(broken, ann), seq=1, act_id="x", event="nonsense", at_ms=0)
    for race in (broken, sound):
        let_time_pass(race, race.time_limit)
    age_lobby(lobby_due, ROOM_LIFETIME + A_MOMENT)
    sweep()
    sweep()
    assert [fresh(race).phase for race in (broken, sound, lobby_due)] == [
        "racing",
        "finished",
        "expired",
    ]
    assert len(caplog.records) == 1
