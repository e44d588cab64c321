from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class ModerationConfig(AppConfig):
    name = "game.moderation"
    verbose_name = gettext_lazy("Moderation")

    def ready(self) -> None:
        import_module("game.moderation.pace")
