"""Settings for a site that shows rated races live, on which the secrecy audit must fail."""

from django.apps import AppConfig

from spider_site.settings import *  # noqa: F403
from spider_site.settings import INSTALLED_APPS


class Undelayed(AppConfig):
    name = "benchmarks.baselines"

    def ready(self) -> None:
        from game.races import spectating

        spectating.public_cards = lambda race, states: None


INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Undelayed"]
