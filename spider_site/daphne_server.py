"""Daphne, made to start the hub at once and to drain when it is told to stop."""

import asyncio
import signal
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor
from twisted.logger import globalLogPublisher

from spider_site.asgi import start_upkeep
from spider_site.open_files import OpenFilesWarning
from spider_site.shutdown import Drainable
from spider_site.socket_shortcuts import QuickReader, skip_log_context, write_eagerly

# Daphne's own backlog of 50 would turn away a crowd that reconnects together.
_BACKLOG = 2048
# The event loop reads a long body back from a file, and waits for the interpreter after each read.
_BODY_READ_BYTES = 1024 * 1024
MAX_FRAME_BYTES = 64 * 1024


class DrainingServer(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            Drainable(get_default_application()),
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            signal_handlers=False,
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            request_buffer_size=_BODY_READ_BYTES,
            ready_callable=self._begin,
        )
        self._on_listening = on_listening
        self._framed = lru_cache(maxsize=256)(self._frame)
        self._draining: asyncio.Task[None] | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port

    async def handle_reply(self, protocol: Any, message: Any) -> None:
        """Autobahn would frame a text anew for each socket, and format a line for its debug log."""
        if (text := message.get("text")) and protocol.state == protocol.STATE_OPEN:
            protocol.transport.write(self._framed(text))
        else:
            await super().handle_reply(protocol, message)

    def _frame(self, text: str) -> bytes:
        return bytes(self.ws_factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi)

    def _begin(self) -> None:
        loop = asyncio.get_event_loop()
        write_eagerly(reactor)
        skip_log_context()
        self.ws_factory.protocol = QuickReader
        loop.call_soon(start_upkeep)
        globalLogPublisher.addObserver(OpenFilesWarning())  # type: ignore[arg-type]
        stops = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            stops.append(signal.SIGHUP)  # the terminal was closed
        for number in stops:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._interrupt))
        self._on_listening()

    def _interrupt(self) -> None:
        """A second signal does not wait."""
        if self._draining:
            self._draining.cancel()
        else:
            self._port.stopListening()
            self._draining = asyncio.create_task(self.application.drain())
            self._draining.add_done_callback(lambda _: self.stop())
