"""Graceful shutdown: lets requests finish and sockets close before the process stops."""

import asyncio
import logging
from typing import Any

from game.realtime.hub import running_hub

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10


class Drainable:
    """An ASGI application that knows when it has no request or socket left."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._busy = 0
        self._idle = asyncio.Event()
        self._idle.set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._busy += 1
        self._idle.clear()
        try:
            await self._application(scope, receive, send)
        finally:
            self._busy -= 1
            if not self._busy:
                self._idle.set()

    async def drain(self) -> None:
        hub = running_hub()
        logger.info("Draining %d sockets", len(hub.senders))
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await hub.drain()
                await self._idle.wait()
                await hub.closed()
        except TimeoutError:
            logger.warning("Stopping with %d requests or sockets unfinished", self._busy)
