"""Keeps each table's primary-key sequence from going backwards in a restore or a migration.

Ratings refer to a player by primary key, even after the account is deleted. If that key were
reused, a new player would inherit them.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connections

_POSTGRESQL_COUNTERS = """
    SELECT owner.relname, pg_sequence_last_value(counter.oid)
    FROM pg_class counter
    JOIN pg_depend ON objid = counter.oid AND deptype IN ('a', 'i')
    JOIN pg_class owner ON owner.oid = refobjid
    WHERE counter.relkind = 'S' AND pg_table_is_visible(owner.oid)
"""


def read(alias: str) -> dict[str, int]:
    """The last key that each table gave out."""
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "postgresql":
            cursor.execute(_POSTGRESQL_COUNTERS)
        elif cursor.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'"
        ).fetchone():
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        return {table: last for table, last in cursor.fetchall() if last}


def raise_to(alias: str, counters: dict[str, int]) -> None:
    database, present = connections[alias], read(alias)
    with database.cursor() as cursor:
        for table in counters.keys() & database.introspection.table_names(cursor):
            if counters[table] <= present.get(table, 0):
                continue
            if database.vendor == "postgresql":
                for sequence in database.introspection.get_sequences(cursor, table):
                    cursor.execute("SELECT setval(%s, %s)", [sequence["name"], counters[table]])
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute(
                    "INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, counters[table]]
                )


@contextmanager
def preserved(alias: str) -> Iterator[None]:
    """Wraps migrations: Django alters a SQLite table by copying it, which resets its sequence."""
    counters = read(alias)
    try:
        yield
    finally:
        raise_to(alias, counters)
