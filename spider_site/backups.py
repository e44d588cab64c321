"""Back-ups. One is a SQLite file whichever database made it, and goes back into either."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, router, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from game.accounts.models import User
from spider_site.schema import is_up_to_date, migrate

_FILE = "backup"
_BATCH = 2000


class BackupError(Exception):
    pass


def back_up(path: Path) -> None:
    """One moment of the database, even while it is in use. The file appears only once whole."""
    if path.exists():
        raise BackupError(f"{path} already exists")
    if not is_up_to_date():
        raise BackupError("the database is not migrated: back it up with the version that made it")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft.sqlite3")
        draft.touch(mode=0o600)
        if connections["default"].vendor == "sqlite":
            with connections["default"].cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            # Within one transaction, even PgBouncer lets a table be read bit by bit.
            connections["default"].settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
            with _opened(draft):
                _migrate_file()
                with transaction.atomic(), connections["default"].cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                    _copy("default", _FILE)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def restore(path: Path) -> None:
    """All or nothing, into a database that has no players. An older back-up is migrated first."""
    with TemporaryDirectory() as folder, _opened(shutil.copyfile(path, Path(folder, "copy"))):
        loader = MigrationLoader(connections[_FILE])
        if not any(app == User._meta.app_label for app, _ in loader.applied_migrations):
            raise BackupError(f"{path} is not a back-up of this site")
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BackupError(f"{path} was made by a later version")
        migrate()
        if User.objects.exists():
            raise BackupError("this database has players in it: restore into a new one")
        _migrate_file()
        _copy(_FILE, "default")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[_FILE] = connections.configure_settings({"default": database})["default"]
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


class _ToFile:
    def db_for_write(self, model: type[Model], **hints: object) -> str:
        return _FILE

    db_for_read = db_for_write


def _migrate_file() -> None:
    """With a router, since some libraries' migrations would write to the default database."""
    router.routers.insert(0, _ToFile())
    try:
        migrate(_FILE)
    finally:
        del router.routers[0]


def _copy(source: str, target: str) -> None:
    """Below the ORM's `save`, so that no signal fires and no default replaces a stored value."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    database = connections[target]
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the order does not matter.
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    database = connections[target]
    quote = database.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)}"
        f" ({', '.join(quote(field.column or '') for field in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source).order_by()
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(_BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(statement, batch)
