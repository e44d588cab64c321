"""Stored races get their matches, and those of clubs and the ladder get their own formats."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations

# Each match takes the key of its first round.
STATEMENTS = (
    """INSERT INTO races_match (id, code, rounds, last_round)
    SELECT id, code, rounds, CASE WHEN final THEN round ELSE COALESCE(
        (SELECT MIN(round) FROM races_race later WHERE series_id = first.id AND final), rounds
    ) END
    FROM races_race first WHERE series_id IS NULL""",
    "UPDATE races_race SET match_id = COALESCE(series_id, id)",
    """UPDATE races_match
    SET previous_id = (SELECT match_id FROM races_race WHERE rematch_id = races_match.id)
    WHERE id IN (SELECT rematch_id FROM races_race)""",
    """UPDATE races_race SET format_name = CASE WHEN quick THEN 'quick' ELSE 'hosted' END
    WHERE format_name = ''""",
    """UPDATE races_race SET format_name = 'club_match'
    WHERE match_id IN (SELECT race_id FROM clubs_clubmatch)""",
    """UPDATE races_race SET format_name = 'ladder'
    WHERE id IN (SELECT race_id FROM ladder_ladderrace)""",
)


def fill(apps: Any, schema_editor: Any) -> None:
    match = apps.get_model("races", "Match")
    next_key = schema_editor.connection.ops.sequence_reset_sql(no_style(), [match])
    for statement in (*STATEMENTS, *next_key):
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0010_matches_and_formats"),
        ("clubs", "0001_initial"),
        ("ladder", "0001_initial"),
    ]

    operations = [migrations.RunPython(fill)]
