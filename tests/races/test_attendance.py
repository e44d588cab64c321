from datetime import timedelta

from game.races import attendance
from tests.races.staging import age_lobby, connect, fresh, seat_of
from tools.harness.players import room


def test_the_reports_of_all_processes_are_added_up(ann, bob):
    race = room(ann, bob)
    connect(race, ann, viewers=2, process="first")
    connect(race, ann, bob, viewers=3, process="second")
    assert attendance.count(race) == ({seat_of(race, ann), seat_of(race, bob)}, 5)
    connect(race, process="second")
    assert attendance.count(race) == ({seat_of(race, ann)}, 2)


def test_a_heartbeat_keeps_any_number_of_rooms_alive_and_disturbs_nobody(
    ann, bob, django_assert_max_num_queries
):
    races = [room(ann), room(bob)]
    for race in races:
        connect(race, race.host)
        age_lobby(race, attendance.HEARTBEAT)
    before = [(fresh(race), race.attendance.get().lapses_at) for race in races]
    seats = {race.pk: [seat_of(race, race.host)] for race in races}
    with django_assert_max_num_queries(7):  # two are a savepoint's
        assert attendance.renew("web", [race.pk for race in races], seats) == set()
    for race, lapsed_at in before:
        assert fresh(race).revision == race.revision
        assert fresh(race).visited_at > race.visited_at
        assert race.attendance.get().lapses_at > lapsed_at


def test_the_room_is_told_when_a_dead_process_lapses_and_a_late_one_reports_again(ann, bob):
    race = room(ann, bob)
    connect(race, bob, process="late")
    connect(race, ann)
    age_lobby(race, timedelta(seconds=16))
    revision = fresh(race).revision
    attendance.renew("web", [race.pk], {})
    assert fresh(race).revision > revision
    assert attendance.count(race).seats == {seat_of(race, ann)}
    assert attendance.renew("late", [race.pk], {}) == {race.pk}
