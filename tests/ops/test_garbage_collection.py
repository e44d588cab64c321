"""Full collections pause every socket, so they are rare, and what is large is freed without one."""

import gc
import weakref
from unittest.mock import Mock

import pytest

from game.races.rooms import read_room
from game.realtime.live.rooms import LiveRoom
from spider_site.serving import process_tuning
from tests.support.loops import run
from tools.harness.players import account, room


class NoGames:
    """A mock would keep its arguments, and so the room."""

    async def observe(self, games, on_move):
        return []


@pytest.fixture
def no_collector():
    thresholds = gc.get_threshold()
    gc.disable()
    yield
    gc.set_threshold(*thresholds)
    gc.enable()


def test_a_full_collection_is_put_off_in_proportion_to_the_last(monkeypatch, no_collector):
    pacer = process_tuning.FullCollectionPacer()

    def full_one_may_follow(generation, began, ended):
        monkeypatch.setattr(process_tuning, "monotonic", Mock(side_effect=[began, ended]))
        for phase in ("start", "stop"):
            pacer(phase, {"generation": generation})
        return gc.get_threshold()[2] < 10

    assert full_one_may_follow(0, 1, 1)
    assert not full_one_may_follow(2, 10, 10.5)
    assert not full_one_may_follow(1, 259, 260)
    assert full_one_may_follow(0, 261, 261)


def test_a_closed_room_is_freed_at_once(db, no_collector):
    facts = read_room(room(account()).code)

    async def open_and_close():
        live = LiveRoom(facts, NoGames(), Mock(), Mock())
        await live.open()
        await live.close()
        return weakref.ref(live)

    assert run(open_and_close())() is None
