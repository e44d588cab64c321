import pytest
from django.utils import timezone

from game.races import lifecycle, lobby
from game.races.locking import changing
from tests.races.staging import connect, fresh, refused, seat_of, seated
from tools.harness.players import game_in, room, running_race


def test_joining_twice_takes_one_seat(ann, bob):
    race = room(ann, bob, bob)
    assert seated(race) == [ann, bob]


def test_a_full_room_takes_nobody_until_a_seat_is_freed(ann, bob, cy):
    race = room(ann, bob, capacity=2)
    with refused("room_full"):
        lobby.join(race.pk, cy.pk)
    lobby.leave(race.pk, bob.pk)
    lobby.join(race.pk, cy.pk)
    assert seated(race) == [ann, cy]


def test_readiness_can_be_taken_back_and_needs_a_seat(ann, bob):
    race = room(ann)
    for ready in (True, False):
        lobby.set_ready(race.pk, ann.pk, ready)
        assert race.seats.get().ready is ready
    with refused("not_seated"):
        lobby.set_ready(race.pk, bob.pk, True)


def test_a_host_who_leaves_is_followed_by_someone_who_is_there(ann, bob, cy):
    race = room(ann, bob, cy)
    connect(race, cy)
    lobby.leave(race.pk, ann.pk)
    assert fresh(race).host == cy


def test_the_last_to_leave_closes_the_room(ann, bob):
    race = room(ann)
    lobby.leave(race.pk, ann.pk)
    assert fresh(race).phase == "expired"
    with refused("already_started"):
        lobby.join(race.pk, bob.pk)


def test_whoever_is_kicked_cannot_come_back(ann, bob):
    race = room(ann, bob)
    lobby.kick(race.pk, ann.pk, seat_of(race, bob))
    with refused("kicked"):
        lobby.join(race.pk, bob.pk)
    assert seated(race) == [ann]


def test_only_the_host_kicks_and_only_others_in_their_own_room(ann, bob, cy):
    race, elsewhere = room(ann, bob), room(cy)
    with refused("host_only"):
        lobby.kick(race.pk, bob.pk, seat_of(race, ann))
    for seat in (seat_of(race, ann), seat_of(elsewhere, cy)):
        with refused("no_such_seat"):
            lobby.kick(race.pk, ann.pk, seat)


def test_only_the_host_starts_and_not_alone(ann, bob):
    race = room(ann)
    with refused("too_few_racers"):
        lobby.start(race.pk, ann.pk)
    lobby.join(race.pk, bob.pk)
    with refused("host_only"):
        lobby.start(race.pk, bob.pk)


@pytest.mark.parametrize("rated", [False, True])
def test_the_start_gives_everyone_the_same_deal_at_the_same_moment(ann, bob, rated):
    race, before = room(ann, bob, rated=rated), timezone.now()
    lobby.set_ready(race.pk, bob.pk, True)
    lobby.start(race.pk, ann.pk)
    race = fresh(race)
    assert race.format.clock(race).phase_at(before) == "countdown"
    assert race.starts_at >= before + lifecycle.COUNTDOWN
    for game in (game_in(race, ann), game_in(race, bob)):
        assert (game.deal, game.started_at) == (race.deal, race.starts_at)
        assert game.deadline == race.starts_at + race.time_limit
        assert (game.assisted, game.fair_undo, game.hints) == (not rated, rated, not rated)


def test_seats_are_final_once_the_race_has_started(ann, bob, cy):
    race = running_race(ann, bob)
    for change in (
        lambda: lobby.join(race.pk, cy.pk),
        lambda: lobby.leave(race.pk, bob.pk),
        lambda: lobby.kick(race.pk, ann.pk, seat_of(race, bob)),
        lambda: lobby.start(race.pk, ann.pk),
    ):
        with refused("already_started"):
            change()
    lobby.join(race.pk, bob.pk)
    assert seated(race) == [ann, bob]


def test_a_change_raises_the_version_and_a_refusal_does_not(ann):
    race = room(ann)
    lobby.set_ready(race.pk, ann.pk, True)
    with refused("too_few_racers"):
        lobby.start(race.pk, ann.pk)
    assert fresh(race).version == race.version + 1
    with refused("not_found"), changing(race.pk + 1):
        pass


def test_a_rated_race_starts_only_once_the_others_are_ready(ann, bob, cy):
    race = room(ann, bob, cy, rated=True)
    lobby.set_ready(race.pk, bob.pk, True)
    with refused("not_ready"):
        lobby.start(race.pk, ann.pk)
    lobby.set_ready(race.pk, cy.pk, True)
    lobby.start(race.pk, ann.pk)
    assert fresh(race).phase == "countdown"


def test_a_rated_race_waits_for_a_racer_who_was_ready_and_closed_the_page(ann, bob):
    race = room(ann, bob, rated=True)
    connect(race, ann, bob)
    lobby.set_ready(race.pk, bob.pk, True)
    connect(race, ann)
    with refused("not_ready"):
        lobby.start(race.pk, ann.pk)
    connect(race, ann, bob)
    lobby.start(race.pk, ann.pk)
    assert fresh(race).phase == "countdown"
