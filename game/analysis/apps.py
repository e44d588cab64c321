from importlib import import_module

from django.apps import AppConfig


class AnalysisConfig(AppConfig):
    name = "game.analysis"

    def ready(self) -> None:
        import_module("game.analysis.jobs")
