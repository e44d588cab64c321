"""Copying every row between the site's database and a SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, router, transaction
from django.db.models import Model

from spider_site.database import sequences

FILE = "backup"  # the file's database alias
_BATCH = 2000


@contextmanager
def opened(path: Path) -> Iterator[None]:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[FILE] = connections.configure_settings({"default": database})["default"]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


class _ToFile:
    def db_for_write(self, model: type[Model], **hints: object) -> str:
        return FILE

    db_for_read = db_for_write


@contextmanager
def routed_to_file() -> Iterator[None]:
    """For migrating the file: some libraries' migrations would write to the default database."""
    router.routers.insert(0, _ToFile())
    try:
        yield
    finally:
        del router.routers[0]


def copy_rows(apps: Apps, source: str, target: str) -> None:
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
        sequences.raise_to(target, sequences.read(source))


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
