"""The sending side of a socket, with the back-pressure that Daphne lacks.

The client is regularly sent a random token to send back, which proves that it has read everything
before it. A client that falls behind misses updates, and is then disconnected.
"""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec

from game.protocol.common import Message, Probe
from game.protocol.errors import CloseCode
from game.realtime.plumbing import metrics

PROBE_EVERY = 64 * 1024
BEHIND_AT = 256 * 1024
CUT_OFF_AT = 1024 * 1024

_ENCODER = msgspec.json.Encoder()


def frame(message: Message) -> str:
    return _ENCODER.encode(message).decode()


class Sender:
    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self.closed = False
        self._send = send
        self._sent = self._probed = self._read = 0
        self._probes: dict[str, int] = {}

    @property
    def behind(self) -> bool:
        return self._sent - self._read > BEHIND_AT

    async def send(self, text: str) -> None:
        if self.closed:
            return
        if self._sent - self._read > CUT_OFF_AT:
            await self.close(CloseCode.OVERRUN)
            return
        self._sent += len(text)
        await self._emit({"type": "websocket.send", "text": text})
        if self._sent - self._probed >= PROBE_EVERY and not self.closed:
            token = secrets.token_urlsafe(8)
            self._probes[token] = self._probed = self._sent
            await self._emit({"type": "websocket.send", "text": frame(Probe(token))})

    def take_receipt(self, token: str) -> None:
        self._read = self._probes.get(token, self._read)
        self._probes = {other: sent for other, sent in self._probes.items() if sent > self._read}

    async def close(self, code: CloseCode) -> None:
        if not self.closed:
            self.closed = True
            metrics.CLOSES.labels(int(code)).inc()
            await self._emit({"type": "websocket.close", "code": int(code)})

    async def _emit(self, event: dict[str, Any]) -> None:
        try:
            await self._send(event)
        except Exception:
            # Servers raise different errors when a client has gone, and none may stop a broadcast.
            self.closed = True
