from typing import Any

from django.core.management import BaseCommand

from spider_site.database.schema import refuse_newer_database
from spider_site.pruning import prune


class Command(BaseCommand):
    help = "Delete expired sessions, and stale rooms and guests. A running site does this daily."

    def handle(self, **_: Any) -> None:
        refuse_newer_database()
        for kind, count in prune().items():
            self.stdout.write(f"{kind}: {count}")
