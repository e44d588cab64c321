from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from spider_site.backups import BackupError
from spider_site.backups.restoring import restore
from spider_site.database.schema import DatabaseTooNew

_KEY_NEEDED = """\
{count} sessions in it were signed with a secret key that it does not hold. Before you start the
site, give it that key: set SPIDER_SECRET_KEY, or put `secret-key` in the data folder. If the key is
lost, restore into a new database with --key-lost, which brings the guests back without it."""


class Command(BaseCommand):
    help = "Fill a new database from a back-up. Stop the site first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--key-lost",
            action="store_true",
            help="for a file that holds no secret key: guests are kept, and accounts sign in again",
        )

    def handle(self, *, file: Path, key_lost: bool, **_: Any) -> None:
        try:
            unreadable = restore(file, key_lost=key_lost)
        except (BackupError, DatabaseTooNew, OSError, DatabaseError) as error:
            raise CommandError(f"nothing was restored: {error}") from error
        self.stdout.write(f"Restored from {file}.")
        if unreadable and not key_lost:
            self.stdout.write(_KEY_NEEDED.format(count=unreadable))
