"""Reports that were stored while the coach still saw chances in dead positions."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from game.analysis.models import Job
from game.play import dealing, starting
from tests.mind.positions import LAST_DEAL
from tools.harness.players import play

MIGRATION = import_module("game.analysis.migrations.0004_forget_chances_in_dead_positions")
DEAL, IDLE = ["deal"], ["move", 2, 1, 5]


def decision(at, until, chance, loss=0.0):
    figures = {"at": at, "until": until, "chance": chance, "loss": loss}
    return {**figures, "luck": 0.0, "better": None, "purpose": None}


@pytest.mark.parametrize(
    ("actions", "decisions", "kept"),
    [
        ([DEAL], [decision(0, 1, 0.4), decision(1, 1, 0.3, 0.3)], False),
        ([DEAL, ["hint"], IDLE], [decision(0, 1, 0.4), decision(1, 2, 0.004, 0.001)], False),
        ([DEAL], [decision(0, 1, 0.4)], True),
        ([DEAL, IDLE], [decision(0, 1, 0.4), decision(1, 2, 0.0)], True),
        ([DEAL, ["undo"]], [decision(0, 1, 0.4), decision(2, 2, 0.4, 0.4)], True),
    ],
)
def test_only_a_report_that_gives_a_dead_position_a_chance_is_deleted(
    player, actions, decisions, kept
):
    game = starting.start_practice(player, dealing.no_deal(2), LAST_DEAL)
    play(game, actions)  # not ended, so that its log is still in rows, as all were then
    report = {"accuracy": 80.0, "luck": 0.0, "skill": -0.3, "decisions": decisions}
    Job.objects.create(
        kind="coach", game=game, status="done", findings=report, expires_at=timezone.now()
    )
    MIGRATION.forget_false_reports(apps, SimpleNamespace(connection=connection))
    assert [job.findings for job in Job.objects.all()] == [report] * kept
