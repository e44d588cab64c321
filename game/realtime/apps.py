from django.apps import AppConfig

from game.changes import announced


class RealtimeConfig(AppConfig):
    name = "game.realtime"

    def ready(self) -> None:
        from game.realtime.hub import relay_announcement

        announced.connect(relay_announcement)
