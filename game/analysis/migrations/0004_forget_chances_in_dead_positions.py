"""Deletes the coach's reports that give a chance to a position which is proven dead.

They blame players for stopping or moving in a lost game. The page asks for a deleted report again
when it is next opened. Every other report is kept as it is.
"""

from itertools import accumulate
from typing import Any

import msgspec
from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from game.engine.actions import Action
from game.engine.deals import deal
from game.engine.errors import Illegal, Malformed
from game.engine.playthrough import Playthrough
from game.engine.positions import Position
from game.mind.endings import is_stuck


def forget_false_reports(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    jobs = apps.get_model("analysis", "Job").objects.using(schema_editor.connection.alias)
    reports = jobs.filter(kind="coach", status="done").exclude(game__outcome="won")
    rows = reports.select_related("game__deal").iterator(chunk_size=100)
    for pk in [job.pk for job in rows if _is_false(job.findings, job.game)]:
        jobs.filter(pk=pk).delete()


def _is_false(report: dict[str, Any], game: Any) -> bool:
    """Only its last two decisions can be: the last moves, and the stop."""
    try:
        states = _states_of(game)
    except (Illegal, Malformed):
        return False  # one unreadable game must not stop an upgrade
    if not is_stuck(states[-1]):
        return False
    if is_stuck(states[0]):
        return report["accuracy"] < 100 or bool(report["skill"])
    for decision in report["decisions"][-2:]:
        start, end = states[decision["at"]], states[decision["until"]]
        shows_a_card = len(end.board.face_up()) > len(start.board.face_up())
        left = decision["chance"] - (0 if is_stuck(start) else decision["loss"])
        if left > 0 and not shows_a_card and is_stuck(end):
            return True
    return False


def _states_of(game: Any) -> list[Playthrough]:
    if game.position is None:
        opening = deal(game.deal.seed, game.deal.suits)
    else:
        opening = msgspec.convert(game.position, Position).board(game.deal.suits)
    events = map(msgspec.json.decode, game.entries.order_by("seq").values_list("event", flat=True))
    played = [event for event in events if event[0] in {"move", "deal", "undo"}]
    actions = msgspec.convert(played, list[Action])
    return list(accumulate(actions, Playthrough.play, initial=Playthrough.start(opening)))


class Migration(migrations.Migration):
    dependencies = [
        ("analysis", "0003_job_seconds"),
        ("play", "0005_imported_games"),
    ]

    operations = [migrations.RunPython(forget_false_reports, migrations.RunPython.noop)]
