"""Works out hints and assessments on one thread, so that they never block the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Value = TypeVar("Value")

_thread = ThreadPoolExecutor(1, thread_name_prefix="hints")


class HintJob(Generic[Value]):
    """A job in the queue. Each takes a fraction of a second, but may wait behind others."""

    def __init__(self, work: Callable[[], Value]) -> None:
        self._future = _thread.submit(work)

    def cancel(self) -> None:
        """Does nothing once the work has begun."""
        self._future.cancel()

    async def result(self) -> Value | None:
        """None if the job was cancelled."""
        try:
            await asyncio.wait([answer := asyncio.wrap_future(self._future)])
        finally:
            self.cancel()  # if the socket has gone
        return None if answer.cancelled() else answer.result()
