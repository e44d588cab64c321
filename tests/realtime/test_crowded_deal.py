"""Starting an any-time run costs the same however many runs came before."""

from datetime import timedelta
from unittest.mock import AsyncMock, Mock, patch

import pytest
from django.db import connection
from django.db.models.base import ModelState
from django.test.utils import CaptureQueriesContext

from game.play import log
from game.play.state import LogState
from game.races import lifecycle, lobby
from game.races.room_view import RoomView
from game.races.rooms import read_room
from game.realtime.live.racer_states import RacerStates
from tests.play.logs import retime
from tests.races.staging import STOP, fresh
from tools.harness.players import account, game_in, let_time_pass, play, room, start_run
from tools.harness.winning import ACTIONS


@pytest.fixture
def replayed(monkeypatch):
    """The lines that have been played on any game's state."""
    lines, after = [], LogState.after

    def counting(state, line):
        lines.append(line)
        return after(state, line)

    monkeypatch.setattr(LogState, "after", counting)
    return lines


def deal_after(runs):
    """With one move a second in each run."""
    race = room(account(), days=1, host_plays=False)
    for player in (account() for _ in range(runs)):
        lobby.join(race.pk, player.pk)
        play(start_run(race, player), [*ACTIONS[:5], STOP])
        retime(game_in(race, player), lambda seq: seq * 1000)
    return race


def test_a_start_makes_as_many_queries_and_models_after_many_runs(db):
    def cost(runs):
        race, player = deal_after(runs), account()
        # Every instance has a ModelState, even one that a prepared query makes.
        counting = patch.object(ModelState, "__init__", create=True, return_value=None)
        with counting as made, CaptureQueriesContext(connection) as queries:
            lobby.join(race.pk, player.pk)
            start_run(race, player)
        return len(queries), made.call_count

    assert cost(1) == cost(12) > (0, 0)


def test_earlier_runs_are_replayed_only_as_far_as_the_racers_clock(db, replayed, monkeypatch):
    race, player = deal_after(4), account()
    lobby.join(race.pk, player.pk)
    lobby.start(race.pk, player.pk)
    game = game_in(race, player)
    live = Mock(current=log.load([game])[0])
    games = AsyncMock(**{"observe.return_value": [live]})
    field = RacerStates(games, Mock())

    async def here(function, *arguments):
        return function(*arguments)

    def moves_at(seconds):
        facts = RoomView.of(read_room(race.code), player.pk)
        states = field.states(facts, game.started_at + timedelta(seconds=seconds))
        return [state.seq for state in states.values()]

    monkeypatch.setattr("game.realtime.live.racer_states.in_database", here)
    replayed.clear()
    # Nothing in it waits, so it runs on this thread, with this test's database.
    with pytest.raises(StopIteration):
        field.gather(read_room(race.code), shared=False).send(None)
    assert list(games.observe.call_args.args[0]) == [game.pk]
    assert (moves_at(3), replayed) == ([0] * 5, []), "the racer's table is not there yet"
    lifecycle.note_arrival(game)
    assert (moves_at(2), len(replayed)) == ([2, 2, 2, 2, 0], 8)
    assert (moves_at(60), len(replayed)) == ([6, 6, 6, 6, 0], 8), "their ends are stored"


def test_a_deal_closes_with_no_replay(db, replayed):
    race = deal_after(3)
    let_time_pass(race, timedelta(days=1))
    replayed.clear()
    lifecycle.finish_if_overdue(race)
    assert (fresh(race).phase, replayed) == ("finished", [])
