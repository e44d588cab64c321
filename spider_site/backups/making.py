"""Writing a back-up, at whichever schema the database has."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from spider_site.backups import BackupError
from spider_site.backups.copying import FILE, copy_rows, opened, routed_to_file
from spider_site.backups.stored_key import store_key
from spider_site.database import schema

DRAFT_PREFIX = ".draft-"


def back_up(path: Path) -> None:
    """One moment of the database, even while it is in use. The file appears only once whole."""
    if not schema.applied_migrations():
        raise BackupError("the database is empty: check SPIDER_DATA_DIR and DATABASE_URL")
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_from_postgresql(draft)
        store_key(draft, settings.SECRET_KEY)
        _flush_to_disk(draft)
        draft.replace(path)
    _flush_to_disk(path.parent)


def database_bytes() -> int:
    """About the most that a back-up takes."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _copy_from_postgresql(draft: Path) -> None:
    """The file is given the same migrations as the database, and then its rows."""
    schema.refuse_newer_database()
    applied = schema.applied_migrations()
    with opened(draft):
        executor = MigrationExecutor(connections[FILE])
        latest = executor.loader.graph.leaf_nodes()
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(latest)
            if (migration.app_label, migration.name) in applied
        ]
        with routed_to_file():
            state = executor.migrate(latest, plan)
        options = connection.settings_dict
        # Within one transaction, even PgBouncer lets a table be read bit by bit.
        connection.settings_dict = options | {"DISABLE_SERVER_SIDE_CURSORS": False}
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                copy_rows(state.apps, "default", FILE)
        finally:
            connection.settings_dict = options


def _flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
