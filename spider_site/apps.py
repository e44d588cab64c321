from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps

# The modules that answer signals.
_RECEIVERS = (
    "game.accounts.guests",
    "game.accounts.socket_revocation",
    "game.play.starting",
    "game.races.receivers",
    "game.social.relations",
    "game.dailies.attempts",
    "game.dailies.adoption",
    "game.leaderboards.receivers",
    "game.events.receivers",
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
        race_formats = [
            f"{app.name}.formats.{file.stem}"
            for app in apps.get_app_configs()
            if app.name.startswith("game.")
            for file in sorted(Path(app.path).glob("formats/[!_]*.py"))
        ]
        for module in (*race_formats, *_RECEIVERS, "spider_site.config.checks"):
            import_module(module)
