from importlib import import_module
from pathlib import Path

from django.apps import AppConfig, apps

# The modules that answer signals.
_RECEIVERS = (
    "game.accounts.guests",
    "game.accounts.mfa.authenticators",
    "game.accounts.socket_revocation",
    "game.notices.receivers",
    "game.play.starting",
    "game.races.receivers",
    "game.social.relations",
    "game.dailies.attempts",
    "game.dailies.adoption",
    "game.dailies.personal_data",
    "game.leaderboards.receivers",
    "game.events.receivers",
    "game.clubs.receivers",
    "game.arenas.receivers",
    "game.analysis.evaluations",
    "game.analysis.personal_data",
    "game.analysis.jobs",
    "game.ladder.receivers",
    "game.puzzles.receivers",
    "game.holds.checking",
    "game.holds.receivers",
    "game.invitations.inviting",
    "game.hosting.observing",
    "game.moderation.flags",
    "game.moderation.reports",
    "game.site_settings.current",
)


class SiteConfig(AppConfig):
    name = "spider_site"

    def ready(self) -> None:
        for module in (*_in_each_app("formats/[!_]*.py"), *_RECEIVERS, *_in_each_app("notices.py")):
            import_module(module)
        import_module("spider_site.config.checks")


def _in_each_app(pattern: str) -> list[str]:
    return [
        ".".join([app.name, *file.relative_to(app.path).with_suffix("").parts])
        for app in apps.get_app_configs()
        if app.name.startswith("game.")
        for file in sorted(Path(app.path).glob(pattern))
    ]
