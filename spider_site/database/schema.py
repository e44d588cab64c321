"""Making sure that the database is migrated and writable."""

import os

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader


class DatabaseTooNew(CommandError):
    pass


def applied_migrations(alias: str = "default") -> set[tuple[str, str]]:
    return set(MigrationLoader(connections[alias]).applied_migrations)


def is_up_to_date(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def refuse_newer_database(alias: str = "default") -> None:
    loader = MigrationLoader(connections[alias])
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed:
        raise DatabaseTooNew(
            f"a later version of Spider made this database (migration {'.'.join(max(unknown))})."
            " Run that version, or restore the back-up that it made before upgrading."
        )


def migrate(alias: str = "default") -> None:
    refuse_newer_database(alias)
    if not is_up_to_date(alias):
        call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)


def check_writable() -> None:
    """Raises `DatabaseError` if not. The UPDATE matches no row, so it costs no disk write."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE play_game SET id = id WHERE 1 = 0")
    # An open connection does not notice that its file has become read-only.
    if connection.vendor == "sqlite" and not os.access(connection.settings_dict["NAME"], os.W_OK):
        raise OperationalError("its file is read-only")


def empty_write_ahead_log() -> None:
    """Moves everything into SQLite's main file, so that a copy of that file alone is complete."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
