import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0001_initial"),
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FastGame",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="play.result",
                    ),
                ),
                ("moves", models.PositiveIntegerField(verbose_name="moves")),
                ("time_ms", models.PositiveIntegerField(verbose_name="time (ms)")),
                (
                    "flagged_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="flagged at"
                    ),
                ),
                ("reviewed", models.BooleanField(default=False, verbose_name="reviewed")),
            ],
            options={
                "verbose_name": "fast game",
                "verbose_name_plural": "fast games",
            },
        ),
        migrations.CreateModel(
            name="ReportedLine",
            fields=[],
            options={
                "verbose_name": "reported line",
                "verbose_name_plural": "reported chat",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("races.remark",),
        ),
    ]
