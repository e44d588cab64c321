"""PostgreSQL's advisory locks, for when there is no row to lock.

They do nothing on SQLite, which has one writer at a time. Never change a key: during an upgrade,
two releases run side by side.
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
    if connection.vendor == "postgresql":
        _call("pg_advisory_xact_lock", key, connection)


@contextmanager
def held_across_transactions(key: Key, alias: str) -> Iterator[None]:
    """Holds the lock in a second connection's transaction, since PgBouncer has no session locks."""
    with closing(connections.create_connection(alias)) as holder:
        if holder.vendor == "postgresql":
            holder.set_autocommit(False)
            while not _call("pg_try_advisory_xact_lock", key, holder):
                holder.rollback()  # free PgBouncer's connection while waiting
                sleep(0.2)
            holder.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


def _call(function: str, key: Key, database: Any) -> object:
    with database.cursor() as cursor:
        cursor.execute(f"SELECT {function}({', '.join(['%s'] * len(key))})", key)
        return cursor.fetchone()[0]
