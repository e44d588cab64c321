"""Players, games and races, made and played without a socket. Django must be set up."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.accounts.models import User
from game.changes import announce, game_topic
from game.play import ending, log, referee, starting
from game.play.models import Game
from game.play.state import LogState
from game.protocol.play import Act, Command
from game.races import lifecycle, lobby
from game.races.lifecycle import arrange
from game.races.locking import changing
from game.races.models import Race
from game.races.terms import Terms
from tools.harness import winning


def account(name: str = "player") -> User:
    """The name gets a suffix, since a live site's database is shared between tests."""
    return User.objects.create_user(f"{name}-{secrets.token_hex(3)}")


def solo_game(player: User, *, strict: bool = False) -> Game:
    """A ranked game that `winning.ACTIONS` wins."""
    if strict:
        game = starting.start_strict(player, 1)
    else:
        game = starting.start_ranked(player, 1, winnable=False)
    winning.rig(game.deal)
    return game


def play(game: Game, actions: Iterable[object]) -> LogState:
    """Take the path of a socket's acts, and return the state that they lead to."""
    game = log.games().get(pk=game.pk)
    state = log.state_of(game)
    for action in actions:
        now = timezone.now()
        act = Act(secrets.token_hex(4), state.seq, msgspec.convert(action, Command))
        line, state = referee.judge_act(game, state, act, now)
        item = log.NewEntry(game.pk, state.seq, line, now)
        if not state.over:
            assert log.append([item])
        elif game.rules.in_race:
            assert lifecycle.append_last(game.seat.race_id, item, state)
        else:
            assert ending.append_last(item, state)
    announce(game_topic(game.pk))
    return state


def room(host: User, *others: User, **terms: Any) -> Race:
    """A one-suit race in its lobby, which `winning.ACTIONS` wins."""
    race = arrange(host, Terms(suits=1, **terms))
    winning.rig(race.deal)
    for player in others:
        lobby.join(race.pk, player.pk)
    race.refresh_from_db()
    return race


def running_race(host: User, *others: User, no_shows: Iterable[User] = (), **terms: Any) -> Race:
    """Everyone is at their table, but for the `no_shows`."""
    race = room(host, *others, **terms)
    race.seats.update(ready=True)
    lobby.start(race.pk, host.pk)
    race.seats.exclude(player__in=no_shows).update(awaited=False)
    let_time_pass(race, lifecycle.COUNTDOWN)
    return race


@transaction.atomic  # or a live site could read the game before its start is moved
def start_run(race: Race, player: User) -> Game:
    """The player's own run in an any-time race, past its countdown."""
    lobby.start(race.pk, player.pk)
    lifecycle.note_arrival(game_in(race, player))
    game = Game.objects.filter(seat__race=race, player=player)
    game.update(started_at=F("started_at") - lifecycle.COUNTDOWN)
    return game_in(race, player)


def game_in(race: Race, player: User) -> Game:
    return log.games().get(seat__race=race, player=player)


def let_time_pass(race: Race, time: timedelta) -> None:
    """Move a started race, or an any-time race and its runs, into the past."""
    locked: Any  # its moments are all set by now
    with changing(race.pk) as locked:
        if locked.format.shared_start:
            locked.starts_at -= time
        else:
            locked.closes_at -= time
        locked.deadline -= time
        games = Game.objects.filter(seat__race=race)
        games.update(started_at=F("started_at") - time, deadline=F("deadline") - time)
    race.refresh_from_db()
