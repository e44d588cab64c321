from collections import defaultdict
from datetime import UTC, datetime

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_ratings(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Five races established a rating. Any other is given the days and rivals that it has had."""
    alias = schema_editor.connection.alias
    changes = apps.get_model("leaderboards", "RatingChange").objects.using(alias)
    KeptRating = apps.get_model("leaderboards", "KeptRating")
    established = changes.filter(races=5).values_list("racer", "suits").distinct()
    kept = [KeptRating(racer=racer, suits=suits) for racer, suits in established]
    KeptRating.objects.using(alias).bulk_create(kept, batch_size=500)

    provisional = changes.filter(races__lt=5)
    fields = defaultdict(set)
    in_those = changes.filter(race__in=provisional.values("race"))
    for race, racer in in_those.values_list("race", "racer").iterator():
        fields[race].add(racer)
    days = defaultdict(set)
    rivals: dict[tuple[int, int], set[int]] = defaultdict(set)
    rows = list(provisional.order_by("ended", "race_id"))
    for row in rows:
        whose = row.racer, row.suits
        days[whose].add(datetime.fromtimestamp(row.ended / 1000, UTC).date().isoformat())
        rivals[whose] |= fields[row.race_id] - {row.racer}
        row.basis = {
            "races": row.races,
            "days": sorted(days[whose])[:2],
            "rivals": sorted(rivals[whose])[:3],
        }
    changes.bulk_update(rows, ["basis"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0002_rating_in_stretches"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingchange",
            name="basis",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="KeptRating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("racer", models.BigIntegerField()),
                ("suits", models.PositiveSmallIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("racer"), models.F("suits"), name="one_kept_rating"
                    )
                ],
            },
        ),
        migrations.RunPython(keep_ratings, migrations.RunPython.noop),
    ]
