"""Background jobs, in which many requests to run are merged into one run."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError
from redis import RedisError

from game.batches import batches

logger = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

_RETRY_SECONDS = 0.5
# These are not bugs, so they are logged without a traceback.
_OUTAGES = (OperationalError, InterfaceError, RedisError)


class BackgroundJob:
    """Runs `work` when triggered, or after `every` seconds, with `rest` seconds between runs.

    Runs never overlap, and a run that fails is retried. An idle job has no task.
    """

    def __init__(self, work: Work, *, rest: float = 0, every: float | None = None) -> None:
        self._work: Work | None = work
        self.rest, self._every = rest, every
        self._loop = asyncio.get_running_loop()
        self._due, self._failing, self._rested_at = False, False, 0.0
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self.trigger_in(every)

    def trigger(self) -> None:
        self._due = True
        if self._work and not self._task:
            # A blank context, so as not to inherit the state of whichever request came first.
            self._task = self._loop.create_task(self._run(), context=contextvars.Context())

    def trigger_in(self, seconds: float | None) -> None:
        """Replaces the timer of any earlier call. None just cancels it."""
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if seconds is not None and self._work:
            self._timer = self._loop.call_later(
                seconds, self.trigger, context=contextvars.Context()
            )

    def stop(self) -> None:
        """A run under way still finishes. Dropping `work` lets its owner be garbage collected."""
        self._work = None
        self.trigger_in(None)

    async def stopped(self) -> None:
        self.stop()
        if self._task:
            await asyncio.shield(self._task)

    async def _run(self) -> None:
        while self._due and self._work is not None:
            if (rest := self._rested_at - self._loop.time()) > 0:
                await asyncio.sleep(rest)
            if self._work is not None:
                self._due = False
                await self._attempt(self._work)
        self._task = None
        if self._every is not None:
            self.trigger_in(self._every)

    async def _attempt(self, work: Work) -> None:
        try:
            await work()
            self._failing = False
        except Exception as fault:
            if not self._failing:
                _report(work, fault)
            self._failing = self._due = True
        self._rested_at = self._loop.time() + (_RETRY_SECONDS if self._failing else self.rest)


def _report(work: Work, fault: Exception) -> None:
    name = f"{work.__module__}.{work.__qualname__}"
    if isinstance(fault, _OUTAGES):
        logger.warning("%s failed, and will be retried: %s", name, fault)
    else:
        logger.error("%s failed, and will be retried", name, exc_info=fault)


Key = TypeVar("Key")


class StaleSet(Generic[Key]):
    """Calls `refresh` soon, with the marked keys in batches. A batch that fails stays marked."""

    def __init__(
        self, refresh: Callable[[list[Key]], Awaitable[None]], *, rest: float = 0.05
    ) -> None:
        self._refresh = refresh
        self._marked: set[Key] = set()
        self.job = BackgroundJob(self.flush, rest=rest)

    def mark(self, key: Key) -> None:
        self._marked.add(key)
        self.job.trigger()

    def mark_all(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self.mark(key)

    async def flush(self) -> None:
        for batch in batches(self._marked):
            self._marked.difference_update(batch)
            try:
                await self._refresh(batch)
            except Exception:
                self._marked.update(batch)
                raise
