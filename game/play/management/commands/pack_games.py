from argparse import ArgumentParser
from time import sleep
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from game.play import old_games

_GAP_SECONDS = 0.05  # between batches, so that a running site's moves get their turn


class Command(BaseCommand):
    help = "Pack the games that ended before logs were packed. A running site does this slowly."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--shrink",
            action="store_true",
            help="then give the free space back to the disk. Stop the site first: moves would wait",
        )

    def handle(self, *, shrink: bool, **_: Any) -> None:
        total, unreadable = 0, []
        for count, failed in old_games.pack_in_batches():
            total += count
            unreadable += failed
            sleep(_GAP_SECONDS)
        self.stdout.write(f"packed: {total}")
        if shrink:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM" if connection.vendor == "sqlite" else "VACUUM FULL")
        if unreadable:
            raise CommandError(f"these games cannot be replayed, and stay unpacked: {unreadable}")
