"""Tries record their time zone, and a deal that is still secret waits for the last zone."""

from datetime import UTC, datetime, time, timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def wait_for_every_zone(apps: Any, _: Any) -> None:
    dailies = apps.get_model("dailies", "Daily").objects.select_related("deal")
    for daily in dailies.filter(deal__revealed_at__gt=timezone.now()):
        daily.deal.revealed_at = datetime.combine(daily.day + timedelta(days=1), time(12), UTC)
        daily.deal.save(update_fields=["revealed_at"])


class Migration(migrations.Migration):
    dependencies = [("dailies", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="TryZone",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="try_zone",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("name", models.CharField(max_length=64)),
            ],
        ),
        migrations.RunPython(wait_for_every_zone, migrations.RunPython.noop),
    ]
