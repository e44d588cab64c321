import tracemalloc
from unittest.mock import AsyncMock, Mock

from django.utils import timezone

from game.protocol.races import MAX_WATCHED_BOARDS
from game.races.room_view import RoomView
from game.races.rooms import read_room
from game.realtime.live.broadcast import Snapshot, Subscription, Viewer
from game.realtime.live.rooms import TICK_SECONDS, LiveRoom
from game.realtime.plumbing.back_pressure import Sender
from tests.support.loops import run
from tools.harness.players import account, room


def test_a_spectators_choices_of_boards_do_not_pile_up_in_a_quiet_room(db):
    snapshot = Snapshot(
        RoomView.of(read_room(room(account()).code), None), {}, timezone.now(), None
    )
    tracemalloc.start()
    try:
        for seat in range(2000):
            snapshot.whole(Subscription(watched=(seat,)))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 200_000


def test_a_large_quiet_room_stops_ticking_though_its_spectators_are_out_of_step(db):
    facts = read_room(room(*(account() for _ in range(MAX_WATCHED_BOARDS + 1))).code)
    ticks = Mock()

    async def count_ticks():
        live = LiveRoom(facts, AsyncMock(**{"observe.return_value": []}), Mock(), ticks)
        await live.open()
        early, late = (Viewer(Sender(AsyncMock()), None, live.snapshot_for(None)) for _ in range(2))
        early.sent_at, late.sent_at = -TICK_SECONDS, 0
        async with live.admit(early), live.admit(late):
            for count in range(1, 20):
                ticks.reset_mock()
                for viewer, _ in live.advance(count * TICK_SECONDS):
                    await viewer.send_news(live.snapshot_for(None), count * TICK_SECONDS)
                if not ticks.mark.called:
                    return count
        return None

    assert run(count_ticks()) == 2
