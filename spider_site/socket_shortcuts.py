"""Shortcuts through Twisted and Autobahn for the common case. Anything else goes the long way."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import asyncioreactor

_WHOLE_TEXT, _MASKED, _HEADER, _LONGEST_SHORT = 0x81, 0x80, 6, 125


class QuickReader(WebSocketProtocol):  # type: ignore[misc]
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


def skip_log_context() -> None:
    """Twisted sets one up for every read, though Daphne throws its log away."""
    asyncioreactor.callWithLogger = lambda _, call, *rest: call(*rest)  # type: ignore[attr-defined]


def write_eagerly(reactor: Any) -> None:
    """Twisted asks the system whether a socket can be written to, which costs more than trying."""
    loop = asyncio.get_event_loop()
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
