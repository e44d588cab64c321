from typing import Any

from django.core.management import BaseCommand

from spider_site.pruning import prune
from spider_site.schema import refuse_later_version


class Command(BaseCommand):
    help = "Delete expired sessions, and stale rooms and guests. A running site does this daily."

    def handle(self, **_: Any) -> None:
        refuse_later_version()
        for kind, count in prune().items():
            self.stdout.write(f"{kind}: {count}")
