"""Bringing the database up to date."""

from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor

_MIGRATION_LOCK = 0x53504944


def is_up_to_date(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate(alias: str = "default") -> None:
    """On PostgreSQL, processes that start together take turns."""
    if is_up_to_date(alias):
        return
    _advise(alias, "pg_advisory_lock")
    try:
        call_command("migrate", database=alias, interactive=False, verbosity=0, skip_checks=True)
    finally:
        _advise(alias, "pg_advisory_unlock")


def _advise(alias: str, function: str) -> None:
    if connections[alias].vendor == "postgresql":
        with connections[alias].cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [_MIGRATION_LOCK])
