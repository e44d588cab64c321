"""Daphne, made to start the periodic jobs at once and to finish its work before it stops."""

import asyncio
import signal
from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings

from game.internals.open_files import warn_when_out_of_files
from game.internals.socket_shortcuts import ShortcutServer
from spider_site.asgi import start_periodic_jobs
from spider_site.serving.shutdown import Drainable

# Daphne's own backlog of 50 would turn away a crowd that reconnects together.
_BACKLOG = 2048
# Daphne reads a large body back from a file, and each read waits for the GIL: make few reads.
_BODY_READ_BYTES = 1024 * 1024
_MAX_FRAME_BYTES = 64 * 1024


class DrainingServer(ShortcutServer):
    def __init__(self, host: str, port: int, on_listening: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            Drainable(get_default_application()),
            endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
            signal_handlers=False,
            websocket_max_message_size=_MAX_FRAME_BYTES,
            websocket_max_frame_size=_MAX_FRAME_BYTES,
            request_buffer_size=_BODY_READ_BYTES,
            ready_callable=self._on_ready,
        )
        self._on_listening = on_listening
        self._draining: asyncio.Task[None] | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self._port = port

    def _on_ready(self) -> None:
        loop = asyncio.get_event_loop()
        self.take_shortcuts()
        warn_when_out_of_files()
        loop.call_soon(start_periodic_jobs)
        stops = [signal.SIGINT, signal.SIGTERM]
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup ignores it
            stops.append(signal.SIGHUP)  # the terminal was closed
        for number in stops:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(self._on_signal))
        self._on_listening()

    def _on_signal(self) -> None:
        """The first signal drains the server, and a second stops it at once."""
        if self._draining:
            self._draining.cancel()
        else:
            self._port.stopListening()
            self._draining = asyncio.create_task(self.application.drain())
            self._draining.add_done_callback(lambda _: self.stop())
