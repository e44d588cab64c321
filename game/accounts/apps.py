from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "game.accounts"

    def ready(self) -> None:
        import_module("game.accounts.guests")
        import_module("game.accounts.rechecking")
