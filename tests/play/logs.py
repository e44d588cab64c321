"""Writing logs directly, for tests that need exact times or very many entries."""

from itertools import accumulate

from msgspec import json

from game.play import log, packing
from game.play.models import Entry, PackedLog
from game.play.state import LogState


def write_entries(game, entries):
    """As a live game has them."""
    Entry.objects.bulk_create(
        Entry(game=game, seq=seq, act_id=act_id, event=json.encode(event).decode(), at_ms=ms)
        for seq, (act_id, event, ms) in enumerate(entries, start=1)
    )


def retime(game, at_ms):
    """Give each entry of a finished game the time `at_ms(seq)`. Returns the game."""
    entries = [
        one._replace(at_ms=at_ms(seq)) for seq, one in enumerate(log.entries_of(game), start=1)
    ]
    data = packing.pack(entries, log.Log(game, entries).replay())
    assert PackedLog.objects.filter(game=game).update(data=data)
    return game


def states_of(game):
    """The opening, then the state after each entry."""
    return list(accumulate(log.entries_of(game), LogState.after, initial=LogState.opening(game)))
