from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def hold_flagged_games(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those that were flagged as too fast, and that no moderator has yet let stand or voided."""
    alias = schema_editor.connection.alias
    flags = apps.get_model("moderation", "FastGame").objects.using(alias)
    screenings = apps.get_model("holds", "Screening").objects.using(alias)
    results = apps.get_model("play", "Result").objects.using(alias)
    races = apps.get_model("races", "Race").objects.using(alias)
    pending = apps.get_model("leaderboards", "Pending").objects.using(alias)

    open_flags = flags.filter(
        reviewed=False, result__voided=False, result__game__player__isnull=False
    )
    for pk, flagged_at in open_flags.values_list("pk", "flagged_at"):
        screenings.create(result_id=pk, held_at=flagged_at, reasons=["pace"])
    results.filter(pk__in=open_flags.values("pk")).update(held=True)
    for player in set(open_flags.values_list("result__game__player", flat=True)):
        pending.create(kind="player", subject=player)
    rated = races.filter(rated=True, seats__game__result__held=True)
    for race in set(rated.values_list("pk", flat=True)):
        pending.create(kind="race", subject=race)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0003_history_without_words"),
        ("holds", "0001_initial"),
        ("leaderboards", "0002_rating_in_stretches"),
        ("play", "0007_held_results"),
        ("races", "0007_listed_index"),
    ]

    operations = [migrations.RunPython(hold_flagged_games, migrations.RunPython.noop)]
