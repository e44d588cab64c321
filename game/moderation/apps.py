from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class ModerationConfig(AppConfig):
    name = "game.moderation"
    verbose_name = gettext_lazy("Moderation")
