"""Limits the requests that one sender has running, so that none takes all the threads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class TooManyWaiting(Exception):
    pass


class ConcurrencyLimit:
    """Each key may have `running` requests under way, and `total` including those that queue."""

    def __init__(self, *, running: int, total: int) -> None:
        self._running, self._total = running, total
        self._requests: Counter[Hashable] = Counter()
        self._slots: dict[Hashable, asyncio.Semaphore] = {}

    @asynccontextmanager
    async def slot(self, key: Hashable) -> AsyncIterator[None]:
        if self._requests[key] >= self._total:
            raise TooManyWaiting
        self._requests[key] += 1
        try:
            async with self._slots.setdefault(key, asyncio.Semaphore(self._running)):
                yield
        finally:
            self._requests[key] -= 1
            if not self._requests[key]:
                del self._requests[key], self._slots[key]
