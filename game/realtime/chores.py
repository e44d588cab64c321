"""Background work that is done soon after it is asked for, however often that is."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import InterfaceError, OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

_RETRY_SECONDS = 0.5
# These are no fault of the code, so a traceback would tell nothing.
_OUTAGES = (OperationalError, InterfaceError, RedisError)


class Chore:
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
