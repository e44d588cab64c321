import tracemalloc

from django.utils import timezone

from game.races.rooms import read_room
from game.realtime.live.broadcast import Interest, Moment
from tests.support.players import account, room


def test_a_spectators_choices_of_boards_do_not_pile_up_in_a_quiet_room(db):
    moment = Moment(read_room(room(account()).code), {}, timezone.now(), None)
    tracemalloc.start()
    try:
        for seat in range(2000):
            moment.snapshot(Interest(watched=(seat,)))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 200_000
