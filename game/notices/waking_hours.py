"""When to remind a player that something closes, by the clock of their own time zone."""

from collections.abc import Collection
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from game.batches import batches
from game.notices.models import Destination

_WAKING, _LAST_REMINDER, _SLEEPING = time(8), time(21), time(22)
_USUAL_LEAD = timedelta(hours=3)
# The usual lead, and a night that the change to winter time has made an hour longer.
LONGEST_LEAD = _USUAL_LEAD + timedelta(hours=12)


def is_awake(zone: str) -> bool:
    return _WAKING <= timezone.now().astimezone(ZoneInfo(zone)).time() < _SLEEPING


def next_morning(zone: str) -> datetime:
    now = timezone.now().astimezone(ZoneInfo(zone))
    day = now.date() + timedelta(days=now.time() >= _WAKING)
    return datetime.combine(day, _WAKING, now.tzinfo)


def is_time_to_remind(closes_at: datetime, zone: str | None) -> bool:
    """Three hours ahead or, if that is in the night, on the evening before.

    With no zone the reminder is only for the site, where it wakes nobody.
    """
    if zone is None:
        return timezone.now() >= closes_at - _USUAL_LEAD
    start = (closes_at - _USUAL_LEAD).astimezone(ZoneInfo(zone))
    if not _WAKING <= start.time() <= _LAST_REMINDER:
        evening = start.date() - timedelta(days=start.time() < _WAKING)
        start = datetime.combine(evening, _LAST_REMINDER, start.tzinfo)
    return timezone.now() >= start and is_awake(zone)


def zones_of(players: Collection[int]) -> dict[int, str]:
    """The zone of each player who has asked for any notice."""
    zones: dict[int, str] = {}
    for batch in batches(players):
        zones.update(Destination.objects.filter(player__in=batch).values_list("player", "zone"))
    return zones
