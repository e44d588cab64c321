"""Taking turns between processes where there is no row to lock.

These do nothing on SQLite, which has one writer at a time. Two releases may run side by side, so
a key never changes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections

Key: TypeAlias = tuple[int] | tuple[int, int]

MIGRATIONS: Key = (0x53504944,)
LEADERBOARDS: Key = (int.from_bytes(b"tables"),)


def matchmaking(suits: int) -> Key:
    return 0x5350, suits


def lock(key: Key) -> None:
    """Wait for the lock, and hold it until this transaction ends."""
    _call("pg_advisory_xact_lock", key)


def lock_if_free(key: Key) -> bool:
    return _call("pg_try_advisory_xact_lock", key) is not False


@contextmanager
def held_across_transactions(key: Key, alias: str) -> Iterator[None]:
    _call("pg_advisory_lock", key, alias)
    try:
        yield
    finally:
        _call("pg_advisory_unlock", key, alias)


def _call(function: str, key: Key, alias: str = DEFAULT_DB_ALIAS) -> object:
    if connections[alias].vendor != "postgresql":
        return None
    with connections[alias].cursor() as cursor:
        cursor.execute(f"SELECT {function}({', '.join(['%s'] * len(key))})", key)
        return cursor.fetchone()[0]
