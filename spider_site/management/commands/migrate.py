import logging
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, DatabaseError

from game import advisory_locks
from spider_site.backups import BackupError, automatic
from spider_site.database import schema, sequences

logger = logging.getLogger(__name__)


class Command(migrate.Command):
    """Django's `migrate`, after a back-up. On PostgreSQL, only one process migrates at a time."""

    def handle(self, *args: Any, **options: Any) -> None:
        alias = options["database"]
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with advisory_locks.held_across_transactions(advisory_locks.MIGRATIONS, alias):
            schema.refuse_newer_database(alias)
            wanted = settings.SPIDER_BACKUPS and alias == DEFAULT_DB_ALIAS
            changing = options["migration_name"] or not schema.is_up_to_date(alias)
            if wanted and changing and schema.applied_migrations():
                _back_up()
            with sequences.preserved(alias):
                super().handle(*args, **options)


def _back_up() -> None:
    try:
        path = automatic.make_before_upgrade()
    except (BackupError, OSError, DatabaseError) as error:
        raise CommandError(f"nothing was migrated, since no back-up was made: {error}") from error
    logger.warning("Migrating the database. It was first backed up to %s", path)
