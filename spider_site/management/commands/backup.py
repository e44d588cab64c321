import logging
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from game.hosting.models import Observation
from game.hosting.observing import end_trouble, report_trouble
from spider_site.backups import BackupError, automatic
from spider_site.backups.making import back_up
from spider_site.database.schema import DatabaseTooNew

logger = logging.getLogger(__name__)

_FAULTS = (BackupError, DatabaseTooNew, OSError, DatabaseError)


class Command(BaseCommand):
    help = "Write the whole database to a new file. The site may keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group(required=True)
        where.add_argument("file", type=Path, nargs="?")
        where.add_argument(
            "--if-due",
            action="store_true",
            help="make the daily back-up in the data folder, as a running site does",
        )

    def handle(self, *, file: Path | None, **_: Any) -> None:
        if file is None:
            _make_daily()
            return
        try:
            if file.exists():
                raise BackupError(f"{file} already exists")
            back_up(file)
        except _FAULTS as error:
            raise CommandError(f"no back-up was made: {error}") from error
        self.stdout.write(f"Backed up to {file}. It holds the secret key: keep it private.")


def _make_daily() -> None:
    """Reports through the log, since it shares its output with the web process that started it."""
    try:
        if path := automatic.make_daily_if_due():
            logger.info("Backed up to %s", path)
            end_trouble(Observation.Subject.BACKUP_FAILED)
    except _FAULTS as error:
        logger.error("The daily back-up failed: %s", error)
        with suppress(DatabaseError):  # which may be the cause
            report_trouble(Observation.Subject.BACKUP_FAILED, str(error))
        sys.exit(1)
