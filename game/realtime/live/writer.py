"""Group commit: actions that arrive during a commit, or the pause after it, share the next."""

import asyncio
from collections.abc import Sized
from time import monotonic

from game.play import log
from game.realtime.plumbing import metrics
from game.realtime.plumbing.background import BackgroundJob
from game.realtime.plumbing.threads import in_writer
from game.realtime.plumbing.write_queue import append_first

MAX_BATCH = 500
# The pause between commits grows with the number of open games. With few there is none.
_FEW_GAMES, _REST_PER_GAME, _LONGEST_REST = 50, 0.0009, 0.045
_LULL_SECONDS, _LONGEST_GATHERING = 0.001, 0.01


class Writer:
    def __init__(self, games: Sized = ()) -> None:
        self._games = games
        self._waiting: dict[asyncio.Future[bool], log.NewEntry] = {}
        self._committing = BackgroundJob(self._commit)

    def append(self, item: log.NewEntry) -> asyncio.Future[bool]:
        """Resolves once the entry is durable, or to false if the log would not take it.

        A game may have only one entry waiting. Cancelling withdraws it, unless it is too late.
        """
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting[stored] = item
        self._committing.trigger()
        return stored

    async def _gather(self) -> None:
        """A commit costs as much as many actions, so wait briefly while more keep arriving."""
        until, seen = monotonic() + _LONGEST_GATHERING, 1
        while seen < len(self._waiting) < MAX_BATCH and monotonic() < until:
            seen = len(self._waiting)
            await asyncio.sleep(_LULL_SECONDS)

    async def _commit(self) -> None:
        rest = (len(self._games) - _FEW_GAMES) * _REST_PER_GAME
        self._committing.rest = min(rest, _LONGEST_REST)
        if rest <= 0:
            await self._gather()
        first = [(stored, self._waiting.pop(stored)) for stored in [*self._waiting][:MAX_BATCH]]
        if self._waiting:
            self._committing.trigger()
        # Skip cancelled entries: the same game's next entry may be in this batch.
        if batch := {stored: item for stored, item in first if not stored.cancelled()}:
            await self._store(batch)

    async def _store(self, batch: dict[asyncio.Future[bool], log.NewEntry]) -> None:
        try:
            with metrics.COMMITS.time():
                taken = await in_writer(append_first, list(batch.values()))
        except Exception as fault:
            for stored in batch:
                if not stored.cancelled():
                    stored.set_exception(fault)
        else:
            metrics.ACTIONS.inc(len(taken))
            for stored, item in batch.items():
                if not stored.cancelled():
                    stored.set_result(item.game_pk in taken)
