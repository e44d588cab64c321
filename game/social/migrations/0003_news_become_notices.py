from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

LIFETIME = timedelta(days=14)


def store_unseen_news(apps: Any, schema_editor: Any) -> None:
    """The front page used to work these out from the seats."""
    alias, now = schema_editor.connection.alias, timezone.now()
    all_seats = apps.get_model("races", "Seat").objects.using(alias)
    seats = all_seats.filter(race__format_name="anytime", player__isnull=False)
    runs = all_seats.filter(race=OuterRef("race"), game__ended_at__gt=OuterRef("seen_at"))
    closed = seats.filter(race__ended_at__gt=F("seen_at")).filter(race__ended_at__gt=now - LIFETIME)
    news = {
        "rival_ran": seats.filter(Exists(runs), race__ended_at=None),
        "race_results": closed,
    }
    notice = apps.get_model("notices", "Notice")
    notice.objects.using(alias).bulk_create(
        notice(
            player_id=player,
            kind=kind,
            subject=seat,
            posted_at=ended_at or now,
            expires_at=(ended_at or now) + LIFETIME,
        )
        for kind, found in news.items()
        for seat, player, ended_at in found.values_list("pk", "player", "race__ended_at")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
        ("races", "0012_drop_match_columns"),
        ("social", "0002_anytime_challenges"),
    ]

    operations = [migrations.RunPython(store_unseen_news, migrations.RunPython.noop)]
