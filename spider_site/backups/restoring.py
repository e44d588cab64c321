"""Filling a new database from a back-up, or from another site's SQLite database."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection

from game.accounts.models import User
from spider_site.backups import BackupError, sessions
from spider_site.backups.copying import FILE, copy_rows, opened, routed_to_file
from spider_site.backups.making import DRAFT_PREFIX
from spider_site.backups.stored_key import key_in
from spider_site.config.data_folder import DATABASE_FILE, KEY_FILE, replace_secret_key
from spider_site.database import schema


def restore(path: Path, *, key_lost: bool = False) -> int:
    """All or nothing. Returns how many sessions need a key that the back-up does not hold."""
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=settings.SPIDER_DATA_DIR) as folder:
        copy = _copy_with_log(path.resolve(), Path(folder, "copy"))
        with opened(copy):
            if User._meta.app_label not in {app for app, _ in schema.applied_migrations(FILE)}:
                raise BackupError(f"{path} is not a back-up of this site")
            schema.refuse_newer_database(FILE)
            if _has_players():
                raise BackupError("this database has players in it: restore into a new one")
            key = key_in(copy) or _key_beside(path)
            if key and _may_replace_key():  # first, since a migration may read the sessions
                replace_secret_key(settings.SPIDER_DATA_DIR, key)
                settings.SECRET_KEY = key
            with routed_to_file():
                schema.migrate(FILE)
            schema.migrate()
            if key and key != settings.SECRET_KEY:
                sessions.sign_again(FILE, key)
            if key_lost:
                sessions.sign_guests_again(FILE)
            copy_rows(apps, FILE, "default")
            return sessions.count_unreadable(FILE)


def _copy_with_log(source: Path, copy: Path) -> Path:
    """A database whose server was killed has its latest commits in a file beside it."""
    shutil.copyfile(source, copy)
    for suffix in ("-wal", "-journal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{source}{suffix}", f"{copy}{suffix}")
    return copy


def _has_players() -> bool:
    try:
        tables = connection.introspection.table_names()
        return User._meta.db_table in tables and User.objects.exists()
    except DatabaseError as error:  # which would otherwise read as a fault of the back-up
        raise BackupError(f"the database to restore into cannot be read: {error}") from error


def _key_beside(database: Path) -> str | None:
    key_file = database.with_name(KEY_FILE)
    if database.name == DATABASE_FILE and key_file.exists():
        return key_file.read_text().strip()
    return None


def _may_replace_key() -> bool:
    """Not a key that the host has set, nor one that the data folder's own database may need."""
    own_database = settings.SPIDER_DATA_DIR / DATABASE_FILE
    return not settings.SPIDER_SECRET_KEY and connection.settings_dict["NAME"] == own_database
