"""Background work that is done soon after it is asked for, however often that is."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError
from redis import RedisError

from game.batches import batches

logger = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

_RETRY_SECONDS = 0.5
# These are no fault of the code, so a traceback would tell nothing.
_OUTAGES = (OperationalError, InterfaceError, RedisError)


class BackgroundJob:
    """Runs `work` when nudged and at least `every` so many seconds, with a `rest` in between.

    Runs never overlap, and a run that fails is tried again.
    """

    def __init__(self, work: Work, *, rest: float = 0, every: float | None = None) -> None:
        self._rest, self._every = rest, every
        self._due = asyncio.Event()
        self._stopped = False
        # A blank context, so as not to inherit the state of whichever request came first.
        # Only the task holds `work`, so that its owner is freed as soon as the task ends.
        self._task = asyncio.create_task(self._run(work), context=contextvars.Context())

    def nudge(self) -> None:
        self._due.set()

    def stop(self) -> None:
        """A run that has begun is finished."""
        self._stopped = True
        self._due.set()

    async def stopped(self) -> None:
        self.stop()
        await asyncio.shield(self._task)

    async def _run(self, work: Work) -> None:
        failing = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._every):
                    await self._due.wait()
            if self._stopped:
                return
            self._due.clear()
            try:
                await work()
                failing = False
            except Exception as fault:
                if not failing:
                    _report(work, fault)
                failing = True
                self._due.set()
            if failing or self._rest:
                await asyncio.sleep(_RETRY_SECONDS if failing else self._rest)


def _report(work: Work, fault: Exception) -> None:
    name = f"{work.__module__}.{work.__qualname__}"
    if isinstance(fault, _OUTAGES):
        logger.warning("%s failed, and will be retried: %s", name, fault)
    else:
        logger.error("%s failed, and will be retried", name, exc_info=fault)


Key = TypeVar("Key")

_BATCH = 400


class StaleSet(Generic[Key]):
    """Calls `refresh` soon, with the marked keys in batches. A batch that fails stays marked."""

    def __init__(
        self, refresh: Callable[[list[Key]], Awaitable[None]], *, rest: float = 0.05
    ) -> None:
        self._refresh = refresh
        self._marked: set[Key] = set()
        self._refreshing = BackgroundJob(self.flush, rest=rest)

    def mark(self, key: Key) -> None:
        self._marked.add(key)
        self._refreshing.nudge()

    def mark_all(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.mark(key)

    async def flush(self) -> None:
        for batch in batches(self._marked, _BATCH):
            self._marked.difference_update(batch)
            try:
                await self._refresh(batch)
            except Exception:
                self._marked.update(batch)
                raise
