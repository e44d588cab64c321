"""Packing the games that ended before logs were packed, a few at a time, while the site runs.

Readers understand both forms, and each batch is one transaction, so the work can stop anywhere.
"""

from collections.abc import Iterator
from functools import cache
from time import monotonic

from django.db import transaction

from game.fault_isolation import try_each
from game.play import log, packing
from game.play.models import Deal, Game

# Small, since on SQLite every move waits for a transaction.
_BATCH = 20
_TURN_SECONDS = 0.25


def pack_for_a_moment() -> None:
    """A periodic job. Each process goes through the games once, and then this does nothing."""
    until = monotonic() + _TURN_SECONDS
    try:
        for _ in _own_pass():
            if monotonic() > until:
                return
    except Exception:
        _own_pass.cache_clear()  # a generator cannot go on after raising
        raise


def pack_in_batches() -> Iterator[tuple[int, list[int]]]:
    """After each batch, yields how many games it packed, and the keys of those it could not."""
    last_pk = 0
    while pks := log.ended_but_unpacked(last_pk, _BATCH):
        failed = _pack(pks)
        yield len(pks) - len(failed), failed
        last_pk = pks[-1]


_own_pass = cache(pack_in_batches)


def _pack(pks: list[int]) -> list[int]:
    packed: dict[int, tuple[int, bytes]] = {}

    def replay(pk: int) -> None:
        for stored in log.read(log.games_by_key([pk])):
            packed[pk] = len(stored.entries), packing.pack(stored.entries, stored.replay())

    failed = try_each(pks, replay)
    with transaction.atomic():
        # Read again, since a game may have been deleted meanwhile.
        games = Game.objects.filter(pk__in=packed).order_by("pk").select_for_update(no_key=True)
        for pk in games.values_list("pk", flat=True):
            log.store_packed(pk, *packed[pk])
    # Saving a solution packs it.
    solved = Deal.objects.filter(games__in=packed, solution__isnull=False).distinct()
    Deal.objects.bulk_update(solved, ["solution"])
    return failed
