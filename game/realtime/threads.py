"""Blocking work, kept off the event loop and off the one sync thread that Channels shares."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import DatabaseError, InterfaceError, connection

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

DATABASE_FAULTS = (DatabaseError, InterfaceError)


class DatabaseThreads:
    def __init__(self, name: str, count: int, *, own_connection: bool = False) -> None:
        self._executor = ThreadPoolExecutor(count, thread_name_prefix=name)
        self._own_connection = own_connection

    def __call__(
        self,
        function: Callable[Arguments, Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> asyncio.Future[Value]:
        def run() -> Value:
            try:
                return function(*args, **kwargs)
            except DATABASE_FAULTS:
                connection.close()
                raise
            finally:
                # PostgreSQL's go back to the pool. SQLite's cost nothing to keep.
                if connection.vendor == "postgresql" and not self._own_connection:
                    connection.close()

        return asyncio.get_running_loop().run_in_executor(self._executor, run)


in_database = DatabaseThreads("database", 4)
in_writer = DatabaseThreads("writer", 1, own_connection=True)
_advisor = ThreadPoolExecutor(1, thread_name_prefix="advisor")


async def in_advisor(function: Callable[[], Value]) -> Value:
    """For the engine's advice, which is bounded to some milliseconds."""
    return await asyncio.get_running_loop().run_in_executor(_advisor, function)
