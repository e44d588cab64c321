from importlib import import_module

from django.apps import AppConfig


class DailiesConfig(AppConfig):
    name = "game.dailies"

    def ready(self) -> None:
        import_module("game.dailies.attempts")
