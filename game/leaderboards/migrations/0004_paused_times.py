from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def note_paused_times(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Give each player a row for their fastest ranked win with a pause, by number of suits."""
    alias = schema_editor.connection.alias
    Standing = apps.get_model("leaderboards", "Standing")
    wins = (
        apps.get_model("play", "Result")
        .objects.using(alias)
        .filter(paused=True, won=True, ranked=True, voided=False, held=False)
        .filter(game__player__isnull=False)
        .order_by("-time_ms", "-game__ended_at", "-game")
        .values_list(
            *("game__player", "game__deal__suits", "time_ms", "game", "game__ended_at"),
            *("game__player__is_active", "game__player__is_guest"),
        )
    )
    fastest = {win[:2]: win for win in wins.iterator()}
    rows = (
        Standing(
            table=f"paused:{suits}",
            player_id=player,
            listed=active and not guest,
            value=time_ms,
            reached=round(ended_at.timestamp() * 1000),
            game_id=game,
        )
        for player, suits, time_ms, game, ended_at, active, guest in fastest.values()
    )
    Standing.objects.using(alias).bulk_create(rows, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_basis_of_ratings"), ("play", "0007_held_results")]

    operations = [migrations.RunPython(note_paused_times, migrations.RunPython.noop)]
