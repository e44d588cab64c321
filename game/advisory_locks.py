"""Taking turns between processes where there is no row to lock.

These do nothing on SQLite, which has one writer at a time. Two releases may run side by side, so
a key never changes.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from time import sleep
from typing import Any, TypeAlias

from django.db import connection, connections

Key: TypeAlias = tuple[int] | tuple[int, int]

MIGRATIONS: Key = (0x53504944,)
LEADERBOARDS: Key = (int.from_bytes(b"tables"),)
RATED_STARTS: Key = (int.from_bytes(b"rated"),)


def matchmaking(suits: int) -> Key:
    return 0x5350, suits


def lock(key: Key) -> None:
    """Wait for the lock, and hold it until this transaction ends."""
    _call("pg_advisory_xact_lock", key)


def lock_if_free(key: Key) -> bool:
    return _call("pg_try_advisory_xact_lock", key) is not False


@contextmanager
def held_across_transactions(key: Key, alias: str) -> Iterator[None]:
    """By a transaction on a second connection, since PgBouncer keeps no session for a client."""
    with closing(connections.create_connection(alias)) as holder:
        if holder.vendor == "postgresql":
            holder.set_autocommit(False)
            while not _call("pg_try_advisory_xact_lock", key, holder):
                holder.rollback()  # or those who wait could take all of PgBouncer's connections
                sleep(0.2)
            holder.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


def _call(function: str, key: Key, database: Any = connection) -> object:
    if database.vendor != "postgresql":
        return None
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {function}({', '.join(['%s'] * len(key))})", key)
        return cursor.fetchone()[0]
