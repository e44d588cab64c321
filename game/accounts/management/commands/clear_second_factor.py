from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from game.accounts.mfa import authenticators
from game.accounts.models import account_named


class Command(BaseCommand):
    help = "Remove an account's second factor and passkeys, so that its password alone signs in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *, name: str, **_: Any) -> None:
        account = account_named(name, even_banned=True)
        if account is None:
            raise CommandError(f"no account is called {name}")
        if authenticators.clear(account):
            self.stdout.write(f"{account.username} now signs in with their password alone.")
        else:
            self.stdout.write(f"{account.username} has no second factor and no passkey.")
