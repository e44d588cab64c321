"""Stored races get what a match needs: their rounds, their racers' marks, and their points."""

from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def count_of(seats: Any) -> Any:
    return Coalesce(
        Subquery(seats.order_by().values("race").annotate(n=Count("pk")).values("n")), 0
    )


def give_points(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("races", "Seat").objects.using(schema_editor.connection.alias)
    results = apps.get_model("play", "Result").objects.using(schema_editor.connection.alias)
    placed = seats.filter(place__isnull=False)
    placed.update(points=0)
    played = results.filter(Q(game=OuterRef("game")) | Q(game=OuterRef("ghost")), moves__gt=0)
    played = played.filter(voided=False).exclude(game__outcome="forfeited")
    behind = seats.filter(race=OuterRef("race"), place__gt=OuterRef("place"))
    placed.filter(Exists(played)).update(points=1 + count_of(behind))
    winners = placed.filter(points__gt=0)
    winners.filter(game__result__won=True).update(points=F("points") + 1)
    for seat in winners.filter(ghost__result__won=True).select_related("race", "ghost__result"):
        allowed = seat.race.deadline - seat.race.starts_at
        if seat.ghost.result.time_ms <= allowed.total_seconds() * 1000:
            seats.filter(pk=seat.pk).update(points=F("points") + 1)


def number_rounds_and_marks(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("races", "Race").objects.using(schema_editor.connection.alias)
    seats = apps.get_model("races", "Seat").objects.using(schema_editor.connection.alias)
    seats.update(mark=count_of(seats.filter(race=OuterRef("race"), pk__lte=OuterRef("pk"))))
    for first in set(races.exclude(series=None).values_list("series", flat=True)):
        marks: dict[object, int] = {}
        played = 0
        for race in races.filter(Q(pk=first) | Q(series=first)).order_by("pk"):
            races.filter(pk=race.pk).update(round=played + 1)
            played += race.starts_at is not None
            bots: Counter[str] = Counter()
            for seat in seats.filter(race=race).select_related("ghost").order_by("pk"):
                level = seat.ghost.bot if seat.ghost else ""
                bots[level] += 1
                holder = seat.player_id or ((level, bots[level]) if level else ("seat", seat.pk))
                seats.filter(pk=seat.pk).update(mark=marks.setdefault(holder, len(marks) + 1))


class Migration(migrations.Migration):
    dependencies = [("races", "0003_matches"), ("play", "0004_goal")]

    operations = [
        migrations.RunPython(give_points, migrations.RunPython.noop),
        migrations.RunPython(number_rounds_and_marks, migrations.RunPython.noop),
    ]
