"""On SQLite, a process's transactions take turns, and moves go first.

SQLite has one writer at a time, and no queue: whoever finds it busy sleeps, and tries again. So a
run of short transactions, as when an arena ends 500 duels, could keep the others out for seconds.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from game.play import log

# After this, a thread stops queueing and asks SQLite, whose own time-out then applies.
_PATIENCE_SECONDS = 0.5
_moves_waiting, _next_in_line = threading.Lock(), threading.Lock()


def append_first(batch: Sequence[log.NewEntry]) -> set[int]:
    with _moves_waiting:
        return log.append(batch)


@contextmanager
def _holding(lock: "threading.Lock") -> Iterator[None]:
    held = lock.acquire(timeout=_PATIENCE_SECONDS)
    try:
        yield
    finally:
        if held:
            lock.release()


def _in_turn(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if not sql.startswith("BEGIN"):
        return execute(sql, *rest)
    with _holding(_next_in_line):
        with _holding(_moves_waiting):
            pass
        return execute(sql, *rest)


@receiver(connection_created)
def join_queue(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)
