"""Bringing the database up to date."""

from django.core.management import call_command
from django.db import connections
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
