"""Shortcuts through Daphne, Autobahn and Twisted that halve the cost of a socket's message.

Each handles only the common case, and leaves every other to the library.
"""

import asyncio
from functools import lru_cache
from typing import Any

from daphne.server import Server, reactor
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import asyncioreactor

_WHOLE_TEXT, _MASKED, _HEADER, _LONGEST_SHORT = 0x81, 0x80, 6, 125


class ShortcutServer(Server):  # type: ignore[misc]
    def take_shortcuts(self) -> None:
        """Call once the server is ready, before it has accepted a connection."""
        self.ws_factory.protocol = ShortFrameProtocol
        write_eagerly(reactor, asyncio.get_event_loop())
        skip_log_context()

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        """Autobahn would frame a text anew for each socket, and format a line for its debug log."""
        if (text := message.get("text")) and protocol.state == protocol.STATE_OPEN:
            protocol.transport.write(_framed(protocol.factory, text))
        else:
            await super().handle_reply(protocol, message)


@lru_cache(maxsize=256)
def _framed(factory: Any, text: str) -> bytes:
    return bytes(factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi)


class ShortFrameProtocol(WebSocketProtocol):  # type: ignore[misc]
    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """A move is one short frame in one packet. Autobahn's parser costs more than judging it."""
        size = len(data) - _HEADER
        between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message
        )
        if (
            between_messages
            and 0 < size <= _LONGEST_SHORT
            and data[:2] == bytes((_WHOLE_TEXT, _MASKED + size))
        ):
            mask = (data[2:_HEADER] * size)[:size]
            text = (int.from_bytes(data[_HEADER:]) ^ int.from_bytes(mask)).to_bytes(size)
            if text.isascii():
                self.onMessage(text, False)
                return
        super().dataReceived(data)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        super().connectionLost(reason)
        self.is_closed.result = None  # it is this connection, which only a collection could free


def skip_log_context() -> None:
    """Twisted sets up a logging context for every read, though Daphne throws its log away."""
    asyncioreactor.callWithLogger = lambda _, call, *rest: call(*rest)  # type: ignore[attr-defined]


def write_eagerly(reactor: Any, loop: asyncio.AbstractEventLoop) -> None:
    """Write to a socket at once. Twisted first asks whether it is ready, which costs more."""
    watch, stop_watching = reactor.addWriter, reactor.removeWriter
    with_data: set[Any] = set()

    def add(writer: Any) -> None:
        if writer not in with_data:
            with_data.add(writer)
            loop.call_soon(write, writer)

    def remove(writer: Any) -> None:
        with_data.discard(writer)
        stop_watching(writer)

    def write(writer: Any) -> None:
        """Anything but a whole write is left to Twisted: a full buffer, a fault or a close."""
        if writer in with_data and (writer.doWrite() or writer in with_data):
            with_data.discard(writer)
            watch(writer)

    reactor.addWriter, reactor.removeWriter = add, remove
