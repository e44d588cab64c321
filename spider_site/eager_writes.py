"""Writing to a socket without first asking the system whether it can be written to.

It nearly always can. Twisted asks every time, which costs more than the write: two calls to change
what the loop waits for, and a turn of the loop in between.
"""

import asyncio
from typing import Any


def write_eagerly(reactor: Any) -> None:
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
