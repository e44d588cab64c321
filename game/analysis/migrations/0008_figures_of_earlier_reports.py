"""Gives the coach's earlier reports the figures that statistics read."""

from collections import Counter
from typing import Any

from django.db import migrations


def add_figures(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("analysis", "Job").objects.using(schema_editor.connection.alias)
    for pk in list(jobs.filter(kind="coach", status="done").values_list("pk", flat=True)):
        report = jobs.get(pk=pk).findings
        costs: Counter[str] = Counter()
        for decision in report["decisions"]:
            if decision["purpose"] and decision["until"] > decision["at"]:
                costs[decision["purpose"]] += decision["loss"]
        jobs.filter(pk=pk).update(accuracy=report["accuracy"], costs=dict(costs))


class Migration(migrations.Migration):
    dependencies = [("analysis", "0007_analysis_board_and_drills")]

    operations = [migrations.RunPython(add_figures, migrations.RunPython.noop)]
