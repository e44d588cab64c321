from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class HoldsConfig(AppConfig):
    name = "game.holds"
    verbose_name = gettext_lazy("Fair play")
