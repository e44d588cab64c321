from typing import Any

from django.core.management.commands import check
from django.db import DatabaseError

from game.accounts.models import User
from game.hosting.first_administrator import has_administrator
from game.moderation.waiting import waiting_for
from spider_site.database.schema import is_up_to_date
from spider_site.health.activity import DAYS, by_day
from spider_site.health.findings import findings


class Command(check.Command):
    help = "Check the settings, then say what the admin's first page does."

    def handle(self, *app_labels: Any, **options: Any) -> None:
        super().handle(*app_labels, **options)
        if options["list_tags"]:
            return
        try:
            lines = _in_words() if is_up_to_date() else ["The database has yet to be migrated."]
        except DatabaseError as error:
            lines = [f"The database cannot be used: {error}"]
        self.stdout.write("\n".join(lines))


def _in_words() -> list[str]:
    waiting = waiting_for(User(is_staff=True, is_superuser=True))
    lists = "; ".join(f"{one.name}: {one.rows}" for one in waiting)
    lines = [f"Waiting for a moderator: {lists or 'nothing'}."]
    lines += [f"{one.part}{' needs attention' * one.is_trouble}: {one.text}" for one in findings()]
    if not has_administrator():
        lines.append("There is no administrator. Each start prints a link that makes one.")
    days = [one for one in by_day() if one.games or one.new_accounts]
    lines.append(f"Players and games in the last {DAYS} days:{'' if days else ' none.'}")
    lines += [
        f"  {day}: players {players}, games {games}, new accounts {accounts}"
        for day, players, games, accounts in days
    ]
    return lines
