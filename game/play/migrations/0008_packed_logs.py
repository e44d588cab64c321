from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.migrations.exceptions import IrreversibleError

import game.play.models


def refuse_to_lose_logs(apps: Any, schema_editor: Any) -> None:
    if apps.get_model("play", "PackedLog").objects.using(schema_editor.connection.alias).exists():
        raise IrreversibleError("packed logs would be lost: restore the back-up instead")


class Migration(migrations.Migration):
    """Touches no stored row. `game.play.old_games` packs those later, while the site runs."""

    dependencies = [("play", "0007_held_results")]

    operations = [
        migrations.CreateModel(
            name="PackedLog",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("length", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.RunPython(migrations.RunPython.noop, refuse_to_lose_logs),
        # The column stays as it is, and SQLite would copy the whole table to alter it.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="deal",
                    name="solution",
                    field=game.play.models.SolutionField(blank=True, null=True),
                )
            ]
        ),
    ]
