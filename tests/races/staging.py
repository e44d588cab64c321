"""Rooms and races brought to the point that a test is about."""

from contextlib import contextmanager

import pytest
from django.db.models import F
from django.utils import timezone

from game.play import log
from game.protocol.errors import Refused
from game.races import attendance
from game.races.models import Race
from game.races.room_view import RoomView
from game.races.rooms import read_room
from tools.harness.players import game_in, play, running_race, solo_game
from tools.harness.winning import ACTIONS

STOP, FORFEIT = ["stop"], ["forfeit"]


@contextmanager
def refused(code):
    with pytest.raises(Refused) as refusal:
        yield
    assert refusal.value.code == code


def fresh(race):
    return Race.objects.get(pk=race.pk)


def room_shown(race, viewer=None):
    return RoomView.of(read_room(race.code), viewer and viewer.pk).room(timezone.now())


def wins_shown(race):
    """Each seat's first places in the match so far."""
    shown = room_shown(race)
    wins = {row.mark: row.wins for row in shown.table}
    return [wins.get(seat.mark, 0) for seat in shown.seats]


def seat_of(race, player):
    return race.seats.get(player=player).pk


def seated(race):
    return [seat.player for seat in race.seats.all()]


def connect(race, *players, viewers=0, process="web"):
    seats = frozenset(seat_of(race, player) for player in players)
    attendance.report(race.pk, process, attendance.Headcount(seats, viewers))
    attendance.renew(process, [race.pk], {race.pk: seats} if seats else {})


def age_lobby(race, time):
    """As if nobody had been heard from for that long."""
    Race.objects.filter(pk=race.pk).update(
        **{name: F(name) - time for name in ("visited_at", "gathers_until", "host_seen_at")}
    )
    race.seats.update(seen_at=F("seen_at") - time)
    race.attendance.update(lapses_at=F("lapses_at") - time)


def finished_race(winner, *others, **terms):
    return finish(running_race(winner, *others, **terms), winner)


def finish(race, winner):
    """Everyone stops, the winner two moves ahead."""
    for player in seated(race):
        play(game_in(race, player), [*ACTIONS[:2], STOP] if player == winner else [STOP])
    return fresh(race)


def finished_solo(player, actions=ACTIONS):
    game = solo_game(player)
    play(game, actions)
    return log.games().get(pk=game.pk)
