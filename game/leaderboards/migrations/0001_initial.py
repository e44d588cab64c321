import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("play", "0001_initial"),
        ("races", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pending",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("game", "Game"), ("player", "Player"), ("race", "Race")],
                        max_length=6,
                    ),
                ),
                ("subject", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="RatedAs",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rated_as",
                        serialize=False,
                        to="races.seat",
                    ),
                ),
                ("racer", models.BigIntegerField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("played", models.JSONField(default=dict)),
                ("won", models.JSONField(default=dict)),
                ("daily_streak", models.PositiveIntegerField(default=0)),
                ("best_daily_streak", models.PositiveIntegerField(default=0)),
                ("daily_won_on", models.DateField(blank=True, null=True)),
                ("last_ended", models.BigIntegerField(default=0)),
                ("last_game", models.BigIntegerField(default=0)),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                    models.UniqueConstraint(
                        models.F("day"), models.F("suits"), name="one_daily_per_day"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("racer", models.BigIntegerField()),
                ("suits", models.PositiveSmallIntegerField()),
                ("ended", models.BigIntegerField()),
                ("mu_before", models.FloatField()),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("races", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="races.race",
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="rating_change",
                        to="races.seat",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["racer", "suits", "id"], name="rating_history"),
                    models.Index(fields=["suits", "ended"], name="rating_timeline"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.CharField(max_length=40)),
                ("listed", models.BooleanField()),
                ("value", models.BigIntegerField()),
                ("reached", models.BigIntegerField()),
                ("run", models.PositiveIntegerField(default=0)),
                ("expires", models.DateField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["table", "listed", "value", "reached", "player"],
                        name="standing_order",
                    ),
                    models.Index(
                        models.F("expires"),
                        condition=models.Q(("expires__isnull", False)),
                        name="standing_expiry",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("player"), models.F("table"), name="one_row_per_player"
                    )
                ],
            },
        ),
    ]
