from django.utils import timezone

from game.races import chat, lobby
from game.races.room_view import RoomView, you_in
from game.races.rooms import read_room
from tests.races.staging import connect, room_shown, seat_of
from tools.harness.players import game_in, let_time_pass, room, running_race
from tools.harness.winning import SEED


def test_a_room_says_who_hosts_who_is_there_and_who_was_sent_away(ann, bob, cy):
    race = room(ann, bob, cy)
    lobby.kick(race.pk, ann.pk, seat_of(race, cy))
    connect(race, bob)
    facts = read_room(race.code)
    shown = RoomView.of(facts, None).room(timezone.now())
    assert shown.race.host == seat_of(race, ann)
    assert [seat.present for seat in shown.seats] == [False, True]
    assert [you_in(facts, pk).kicked for pk in (bob.pk, cy.pk, None)] == [False, True, False]


def test_the_seed_and_the_rivals_games_are_named_once_a_read_finds_the_race_over(ann, bob):
    race = running_race(ann, bob)
    facts = read_room(race.code)
    shown = RoomView.of(facts, None).room(timezone.now())
    assert (shown.race.seed, [seat.game for seat in shown.seats]) == (None, [None, None])
    assert (you_in(facts, ann.pk).game, you_in(facts, None).game) == (
        game_in(race, ann).public_id,
        None,
    )
    let_time_pass(race, race.time_limit)
    shown = room_shown(race)
    assert (shown.race.seed, shown.seats[1].game) == (SEED, game_in(race, bob).public_id)


def test_reading_a_room_takes_at_most_three_queries_and_one_more_for_its_chat(
    ann, bob, django_assert_max_num_queries
):
    race = running_race(ann, bob)
    with django_assert_max_num_queries(3):
        room_shown(race)
    chat.say(race.pk, ann.pk, "hello")
    with django_assert_max_num_queries(4):
        assert [line.text for line in read_room(race.code).chat] == ["hello"]
    assert read_room("AAAAAA") is None


def test_only_the_attendance_is_read_again_when_nothing_else_has_changed(ann, bob):
    race = room(ann, bob)
    known = read_room(race.code)
    connect(race, bob)
    facts = read_room(race.code, known)
    assert (facts.seats is known.seats, facts.headcount.seats) == (True, {seat_of(race, bob)})
    lobby.set_ready(race.pk, bob.pk, True)
    assert [seat.ready for seat in read_room(race.code, facts).seats] == [False, True]
