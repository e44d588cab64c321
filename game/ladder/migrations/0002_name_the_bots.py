"""A bot's stored game held its level. It now holds the name of the bot who played it."""

from typing import Any

from django.db import migrations

FOR_LEVEL = {"easy": "zigzag", "medium": "sphinx", "hard": "vortex", "expert": "pallas"}


def name_the_bots(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "Game").objects.using(schema_editor.connection.alias)
    seats = apps.get_model("races", "Seat").objects.using(schema_editor.connection.alias)
    # The ladder's and the arenas' bots had their names on their seats.
    named = seats.filter(ghost__bot__in=FOR_LEVEL).exclude(nickname="")
    for name in set(named.values_list("nickname", flat=True)):
        games.filter(pk__in=named.filter(nickname=name).values("ghost")).update(bot=name.lower())
    for level, slug in FOR_LEVEL.items():
        games.filter(bot=level).update(bot=slug)


class Migration(migrations.Migration):
    dependencies = [
        ("ladder", "0001_initial"),
        ("play", "0009_later_tries"),
        ("races", "0012_drop_match_columns"),
    ]

    operations = [migrations.RunPython(name_the_bots)]
