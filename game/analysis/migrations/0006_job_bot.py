"""A job for a bot names the bot, as well as its level."""

from typing import Any

from django.db import migrations, models

FOR_LEVEL = {"easy": "zigzag", "medium": "sphinx", "hard": "vortex", "expert": "pallas"}


def name_the_bots(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("analysis", "Job").objects.using(schema_editor.connection.alias)
    for level, slug in FOR_LEVEL.items():
        jobs.filter(level=level).update(bot=slug)


class Migration(migrations.Migration):
    dependencies = [("analysis", "0005_rename_spare_deal_task")]

    operations = [
        migrations.AddField(
            "job", "bot", models.CharField(blank=True, db_default="", max_length=16)
        ),
        migrations.RunPython(name_the_bots),
    ]
