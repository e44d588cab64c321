"""A table of matches, and a place for each race's."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0009_stakes_and_bots")]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=6)),
                ("rounds", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("last_round", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.match",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="match",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="races",
                to="races.match",
            ),
        ),
        migrations.AddField(
            model_name="race",
            name="attendance_version",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.RenameField(model_name="race", old_name="kind", new_name="format_name"),
    ]
