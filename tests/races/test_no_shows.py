"""Racers who come late to their table, or never."""

import pytest
from django.utils import timezone

from game.races import lifecycle, lobby, placing, spectating
from game.races.formats.ghost import GhostRace
from game.races.formats.live import NO_SHOW
from game.races.rooms import read_room
from tests.races.staging import STOP, connect, finished_solo, fresh
from tools.harness.players import game_in, let_time_pass, play, room, running_race
from tools.harness.winning import ACTIONS


def shown_on_screen(race):
    facts = read_room(race.code)
    return spectating.cards_for_screen(facts.race, placing.seat_states(race), facts.no_shows)


def test_a_race_ends_with_the_last_racer_who_came(ann, bob, cy):
    race = running_race(ann, bob, cy, no_shows=[cy])
    let_time_pass(race, NO_SHOW)
    play(game_in(race, ann), ACTIONS)
    lifecycle.sweep()
    assert fresh(race).phase == "racing"
    play(game_in(race, bob), [*ACTIONS[:2], STOP])
    assert fresh(race).phase == "finished"
    assert [(seat.place, seat.points) for seat in race.seats.all()] == [(1, 4), (2, 2), (3, 0)]


def test_a_slow_page_has_a_few_seconds_even_if_the_others_stop_at_once(ann, bob):
    race = running_race(ann, bob, no_shows=[bob])
    play(game_in(race, ann), [STOP])
    lifecycle.sweep()
    assert fresh(race).phase == "racing"
    let_time_pass(race, NO_SHOW)
    lifecycle.sweep()
    assert fresh(race).phase == "finished"


@pytest.mark.parametrize("sign", ["table", "room", "move"])
def test_a_racer_who_has_come_is_waited_for(ann, bob, sign):
    race = running_race(ann, bob, no_shows=[bob])
    let_time_pass(race, NO_SHOW)
    {
        "table": lambda: lifecycle.note_arrival(game_in(race, bob)),
        "room": lambda: connect(race, bob),
        "move": lambda: play(game_in(race, bob), ACTIONS[:1]),
    }[sign]()
    play(game_in(race, ann), ACTIONS)
    version = fresh(race).version
    lifecycle.sweep()
    assert (fresh(race).phase, fresh(race).version) == ("racing", version)


def test_a_no_show_does_not_blank_the_big_screen_until_they_come(ann, bob, cy):
    race = running_race(ann, bob, cy, no_shows=[cy])
    opening = shown_on_screen(race)
    play(game_in(race, ann), ACTIONS[:30])
    behind = play(game_in(race, bob), ACTIONS[:10]).cards.seen
    assert shown_on_screen(race) == behind > opening
    connect(race, cy)
    assert shown_on_screen(race) == opening
    play(game_in(race, cy), [STOP])
    assert shown_on_screen(race) == behind


def test_an_any_time_runs_clock_starts_when_its_table_first_opens(clock, ann):
    race = room(ann, days=1)
    lobby.start(race.pk, ann.pk)
    clock.advance(seconds=20)
    lifecycle.note_arrival(game_in(race, ann))
    game = game_in(race, ann)
    assert game.ms_since_start(timezone.now()) < 100
    assert fresh(race).deadline == game.deadline == game.started_at + race.time_limit
    clock.advance(seconds=20)
    lifecycle.note_arrival(game)
    assert game_in(race, ann).started_at == game.started_at


def test_a_table_that_opens_during_the_countdown_leaves_the_start_alone(clock, ann):
    race = room(ann, days=1)
    lobby.start(race.pk, ann.pk)
    game = game_in(race, ann)
    lifecycle.note_arrival(game)
    assert game_in(race, ann).started_at == game.started_at


def test_a_ghost_waits_for_a_slow_table_and_a_person_does_not(clock, ann, bob):
    alone = GhostRace.against(ann, finished_solo(bob))
    shared = running_race(ann, bob, no_shows=[ann])
    clock.advance(seconds=20)
    for race in (alone, shared):
        lifecycle.note_arrival(game_in(race, ann))
        assert fresh(race).starts_at == game_in(race, ann).started_at
    clocks = [race.format.clock(fresh(race)) for race in (alone, shared)]
    assert [clock.ms_at(timezone.now()) // 1000 for clock in clocks] == [0, 20]
