from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from spider_site.backups import BackupError, back_up


class Command(BaseCommand):
    help = "Write the whole database to a new file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            back_up(file)
        except (BackupError, OSError, DatabaseError) as error:
            raise CommandError(f"no back-up was made: {error}") from error
        self.stdout.write(f"Backed up to {file}. Keep the secret key too: it is not in the file.")
