from datetime import timedelta

from game.races import attendance
from tests.races.staging import age_lobby, connect, fresh, seat_of
from tests.support.players import room


def test_the_reports_of_all_processes_are_added_up(ann, bob):
    race = room(ann, bob)
    connect(race, ann, viewers=2, process="first")
    connect(race, ann, bob, viewers=3, process="second")
    assert attendance.count(race) == ({seat_of(race, ann), seat_of(race, bob)}, 5)
    connect(race, process="second")
    assert attendance.count(race) == ({seat_of(race, ann)}, 2)


def test_an_unchanged_report_keeps_the_room_alive_and_disturbs_nobody(ann):
    race = room(ann)
    connect(race, ann)
    age_lobby(race, attendance.HEARTBEAT)
    before, lapses_at = fresh(race), race.attendance.get().lapses_at
    connect(race, ann)
    assert fresh(race).version == before.version
    assert fresh(race).visited_at > before.visited_at
    assert race.attendance.get().lapses_at > lapses_at


def test_the_room_is_told_when_a_dead_process_lapses(ann, bob):
    race = room(ann, bob)
    connect(race, bob, process="dead")
    age_lobby(race, timedelta(seconds=10))
    connect(race, ann)
    age_lobby(race, timedelta(seconds=6))
    version = fresh(race).version
    connect(race, ann)
    assert fresh(race).version > version
    assert attendance.count(race).seats == {seat_of(race, ann)}
