"""The dates that have a daily, when each begins and ends, and their deals."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.dailies.models import Daily
from game.internals.prepared import prepared
from game.play import dealing

FIRST_DAY = date(2025, 1, 1)  # of the calendar
DAY = timedelta(days=1)
# How long after midnight a try that was begun before it still counts for its date.
OVERTIME = timedelta(hours=1)
# The zones that reach a date first and leave it last. These names have their signs reversed.
_FIRST_ZONE, _LAST_ZONE = ZoneInfo("Etc/GMT-14"), ZoneInfo("Etc/GMT+12")


def today_in(zone: tzinfo) -> date:
    return timezone.localdate(timezone=zone)


def latest_day() -> date:
    """The latest date that has begun anywhere."""
    return today_in(_FIRST_ZONE)


def end_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + DAY, time(), zone).astimezone(UTC)


def end_everywhere(day: date) -> datetime:
    return end_of(day, _LAST_ZONE)


def find(day: date, suits: int) -> Daily | None:
    return next(iter(_dailies(day, suits)), None)


@prepared
def _dailies(day: date, suits: int) -> QuerySet[Daily]:
    return Daily.objects.select_related("deal").filter(day=day, suits=suits)


def daily_for(day: date, suits: int) -> Daily:
    """A date's deal is picked when someone first asks to play it."""
    if daily := find(day, suits):
        return daily
    try:
        with transaction.atomic():
            deal = dealing.picked_deal(suits)
            dealing.reveal(deal, end_everywhere(day))
            return Daily.objects.create(day=day, suits=suits, deal=deal)
    except IntegrityError:
        return Daily.objects.get(day=day, suits=suits)
