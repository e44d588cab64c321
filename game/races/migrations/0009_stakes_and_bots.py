from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def mark_started_races(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A race that is under way keeps the rules on which it started, too."""
    races = apps.get_model("races", "Race").objects.using(schema_editor.connection.alias)
    races.filter(rated=True, starts_at__isnull=False).update(old_rating_rules=True)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0008_away_hosts_and_awaited_racers"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="allow_bots",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="old_rating_rules",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="race",
            name="unrated_by",
            field=models.CharField(
                blank=True,
                choices=[("guest", "Guest"), ("bot", "Bot")],
                db_default="",
                default="",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="gave_way",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_started_races, migrations.RunPython.noop),
    ]
