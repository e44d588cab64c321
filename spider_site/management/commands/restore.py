from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from spider_site.backups import BackupError, restore


class Command(BaseCommand):
    help = "Fill a new database from a file that `backup` wrote. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            restore(file)
        except (BackupError, OSError, DatabaseError) as error:
            raise CommandError(f"nothing was restored: {error}") from error
        self.stdout.write(f"Restored from {file}.")
