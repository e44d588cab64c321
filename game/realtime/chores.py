"""Background work that is done soon after it is asked for, however often that is."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5


class Chore:
    """Runs `work` when nudged and at least `every` so many seconds, with a `rest` in between.

    Runs never overlap, and a run that fails is tried again.
    """

    def __init__(
        self, work: Callable[[], Awaitable[None]], *, rest: float = 0, every: float | None = None
    ) -> None:
        self._work, self._rest, self._every = work, rest, every
        self._due = asyncio.Event()
        self._stopped = False
        # A blank context, so as not to inherit the state of whichever request came first.
        self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    def nudge(self) -> None:
        self._due.set()

    def stop(self) -> None:
        """A run that has begun is finished."""
        self._stopped = True
        self._due.set()

    async def stopped(self) -> None:
        self.stop()
        await asyncio.shield(self._task)

    async def _run(self) -> None:
        failing = False
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._every):
                    await self._due.wait()
            if self._stopped:
                return
            self._due.clear()
            try:
                await self._work()
                failing = False
            except Exception:
                if not failing:
                    logger.exception("%s failed, and will be retried", self._work.__qualname__)
                failing = True
                self._due.set()
            if failing or self._rest:
                await asyncio.sleep(_RETRY_SECONDS if failing else self._rest)
