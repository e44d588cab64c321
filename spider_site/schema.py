"""Making sure that the database is up to date, and takes writes."""

import os

from django.core.management import call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor

from game import advisory_locks


def is_up_to_date(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate(alias: str = "default") -> None:
    """On PostgreSQL, processes that start together take turns."""
    if is_up_to_date(alias):
        return
    with advisory_locks.held_across_transactions(advisory_locks.MIGRATIONS, alias):
        call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)


def check_writable() -> None:
    """Raises `DatabaseError`. A write to no row is refused like any other, and syncs nothing."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE play_game SET id = id WHERE 1 = 0")
    # A connection that is already open outlives a change to its file's permissions.
    if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.W_OK):
        raise OperationalError("its file is read-only")
