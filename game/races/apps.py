from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        import_module("game.races.receivers")
