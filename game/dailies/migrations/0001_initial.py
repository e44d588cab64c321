"""Moves `Daily` here from the leaderboards, with its rows, content type and permissions.

It is one migration for both apps, so that no interruption can leave the table in neither.
"""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


class DeleteFromLeaderboards(migrations.DeleteModel):
    def state_forwards(self, app_label: str, state: Any) -> None:
        super().state_forwards("leaderboards", state)


def relabel(old: str, new: str) -> str:
    return (
        f"UPDATE django_content_type SET app_label = '{new}'"
        f" WHERE app_label = '{old}' AND model = 'daily'"
    )


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("leaderboards", "0003_basis_of_ratings"),
        ("play", "0008_packed_logs"),
    ]

    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE leaderboards_daily RENAME TO dailies_daily",
                relabel("leaderboards", "dailies"),
            ],
            reverse_sql=[
                "ALTER TABLE dailies_daily RENAME TO leaderboards_daily",
                relabel("dailies", "leaderboards"),
            ],
            state_operations=[
                DeleteFromLeaderboards("Daily"),
                migrations.CreateModel(
                    name="Daily",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("day", models.DateField()),
                        ("suits", models.PositiveSmallIntegerField()),
                        (
                            "deal",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="daily",
                                to="play.deal",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "dailies",
                        "constraints": [
                            models.UniqueConstraint("day", "suits", name="one_daily_per_day")
                        ],
                    },
                ),
            ],
        )
    ]
