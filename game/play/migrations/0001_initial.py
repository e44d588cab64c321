import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import game.play.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=game.play.models.new_game_id,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=16)),
                ("position", models.JSONField(blank=True, null=True)),
                (
                    "mode",
                    models.CharField(
                        choices=[("solo", "Solo"), ("race", "Race"), ("daily", "Daily")],
                        default="solo",
                        max_length=5,
                    ),
                ),
                ("ranked", models.BooleanField(default=False)),
                ("assisted", models.BooleanField(default=False)),
                ("fair_undo", models.BooleanField(default=False)),
                ("hints", models.BooleanField(default=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("stopped", "Stopped"),
                            ("forfeited", "Forfeited"),
                            ("timed_out", "Timed Out"),
                        ],
                        max_length=9,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seed", models.TextField()),
                ("fingerprint", models.CharField(max_length=64)),
                ("suits", models.PositiveSmallIntegerField(choices=[(1, 1), (2, 2), (4, 4)])),
                ("revealed_at", models.DateTimeField(blank=True, null=True)),
                ("solution", models.JSONField(blank=True, null=True)),
                (
                    "grade",
                    models.CharField(
                        blank=True,
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        max_length=6,
                    ),
                ),
                ("pooled", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        models.F("suits"),
                        models.F("id"),
                        condition=models.Q(("pooled", True)),
                        name="deal_pool",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("fingerprint"), models.F("suits"), name="one_deal_per_seed"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("won", models.BooleanField()),
                ("ranked", models.BooleanField()),
                ("assisted", models.BooleanField()),
                ("paused", models.BooleanField()),
                ("time_ms", models.BigIntegerField()),
                ("moves", models.PositiveIntegerField()),
                ("score", models.IntegerField()),
                ("scoring_version", models.PositiveSmallIntegerField()),
                ("runs", models.PositiveSmallIntegerField()),
                ("voided", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="play.deal"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("act_id", models.CharField(max_length=36)),
                ("event", models.CharField(max_length=32)),
                ("at_ms", models.BigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "-started_at"], name="game_history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                models.F("deadline"), condition=models.Q(("ended_at", None)), name="game_unfinished"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                models.F("player"),
                condition=models.Q(("ended_at", None), ("mode", "solo")),
                name="one_unfinished_solo_game",
            ),
        ),
    ]
