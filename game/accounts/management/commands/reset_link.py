from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.accounts.models import account_named
from game.accounts.reset_links import reset_path


class Command(BaseCommand):
    help = "Print a link with which a player chooses a new password. It works once, within 3 days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")
        parser.add_argument("--site", help="the site's address, such as http://192.168.1.20:8000")

    def handle(self, *, name: str, site: str | None, **_: Any) -> None:
        account = account_named(name, even_banned=True)
        if account is None:
            raise CommandError(f"no account is called {name}")
        if not account.is_active:
            raise CommandError(f"{account.username} is banned: lift the ban first")
        if site is None:
            site = _likely_address()
            self.stderr.write(f"If players do not reach the site at {site}, give --site.")
        self.stdout.write(site.rstrip("/") + reset_path(account))


def _likely_address() -> str:
    if settings.SPIDER_HTTPS:
        return f"https://{settings.ALLOWED_HOSTS[0].lstrip('.')}"
    return "http://localhost:8000"
