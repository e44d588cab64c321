"""Blocking work, kept off the event loop and off the threads that serve pages."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, InterfaceError, connection, connections

from game.realtime.plumbing import metrics
from game.realtime.plumbing.load import load

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

DATABASE_FAULTS = (DatabaseError, InterfaceError)


class DatabaseThreads:
    """Runs blocking calls on threads that each have their own connection, outside the pool.

    So busy pages cannot starve the sockets, an outage is reported without waiting for the pool's
    timeout, and the first call after an outage succeeds.
    """

    # A database restart breaks every connection, so after any fault each thread checks its own.
    _last_fault = 0.0

    def __init__(self, name: str, count: int) -> None:
        self._executor = ThreadPoolExecutor(count, name, initializer=bypass_pool)
        self._thread = threading.local()

    def __call__(
        self,
        function: Callable[Arguments, Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> asyncio.Future[Value]:
        asked_at = monotonic()

        def run() -> Value:
            if self is not in_background:
                load.note_wait(monotonic() - asked_at)
            try:
                self._close_if_broken()
                return function(*args, **kwargs)
            except DATABASE_FAULTS:
                DatabaseThreads._last_fault = monotonic()
                metrics.DATABASE_FAULTS.inc()
                raise

        return asyncio.get_running_loop().run_in_executor(self._executor, run)

    def _close_if_broken(self) -> None:
        if getattr(self._thread, "checked_at", 0) >= DatabaseThreads._last_fault:
            return
        self._thread.checked_at = monotonic()
        if connection.connection is not None and not connection.is_usable():
            connection.close()
            # Left alone, the pool would try its dead connections one by one, pausing in between.
            if pool := getattr(connections.create_connection("default"), "pool", None):
                pool.drain()


def bypass_pool() -> None:
    """Make this thread connect directly, not through the pool. Call it before any query."""
    settings = connection.settings_dict
    options = {name: value for name, value in settings["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = {**settings, "OPTIONS": options}


in_database = DatabaseThreads("database", 4)
in_writer = DatabaseThreads("writer", 1)
# More threads than there are slow periodic jobs, so that those never delay the others.
in_background = DatabaseThreads("background", 3)
