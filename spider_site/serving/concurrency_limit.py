"""Requests take turns by sender, so that one sender holds only a few of a process's threads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager


class TooManyWaiting(Exception):
    pass


class ConcurrencyLimit:
    """A key runs `at_once` requests. Its others wait in order, up to `most` in all."""

    def __init__(self, *, at_once: int, most: int) -> None:
        self._at_once, self._most = at_once, most
        self._present: Counter[Hashable] = Counter()
        self._slots: dict[Hashable, asyncio.Semaphore] = {}

    @asynccontextmanager
    async def of(self, key: Hashable) -> AsyncIterator[None]:
        if self._present[key] >= self._most:
            raise TooManyWaiting
        self._present[key] += 1
        try:
            async with self._slots.setdefault(key, asyncio.Semaphore(self._at_once)):
                yield
        finally:
            self._present[key] -= 1
            if not self._present[key]:
                del self._present[key], self._slots[key]
