from datetime import timedelta
from typing import Any

from django.db import migrations


def give_each_match_an_event(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    events = apps.get_model("events", "Event").objects.using(database)
    for match in (
        apps.get_model("clubs", "ClubMatch").objects.using(database).select_related("club")
    ):
        match.event = events.create(
            uid=f"spider-{match.club.key}-{match.pk}",  # as in the calendars that have it already
            organiser_id=match.organiser_id,
            path=f"/clubs/{match.club.key}/",
            starts_at=match.starts_at,
            first_starts_at=match.starts_at,
            length=timedelta(minutes=30),
            zone=match.club.zone,
        )
        match.save(update_fields=["event"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_events_and_pins")]

    operations = [migrations.RunPython(give_each_match_an_event)]
