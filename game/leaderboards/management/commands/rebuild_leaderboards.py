from django.core.management.base import BaseCommand

from game.leaderboards import upkeep
from game.leaderboards.models import RatingChange, Standing


class Command(BaseCommand):
    help = "Derive every table, total and rating afresh from the stored games."

    def handle(self, *args: object, **options: object) -> None:
        upkeep.rebuild()
        rows, changes = Standing.objects.count(), RatingChange.objects.count()
        self.stdout.write(f"Rebuilt {rows} table rows and {changes} rating changes.")
