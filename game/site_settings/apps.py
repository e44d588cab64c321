from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class SiteSettingsConfig(AppConfig):
    name = "game.site_settings"
    verbose_name = gettext_lazy("This site")
