from importlib import import_module

from django.apps import AppConfig

# The modules that answer signals.
_RECEIVERS = (
    "game.accounts.guests",
    "game.accounts.rechecking",
    "game.play.starting",
    "game.races.receivers",
    "game.social.relations",
    "game.dailies.attempts",
    "game.dailies.adoption",
    "game.leaderboards.receivers",
    "game.clubs.receivers",
    "game.analysis.exporting",
    "game.analysis.jobs",
    "game.ladder.receivers",
    "game.puzzles.receivers",
    "game.holds.checking",
    "game.holds.receivers",
    "game.moderation.reports",
)


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        for module in (*_RECEIVERS, "spider_site.checks"):
            import_module(module)
