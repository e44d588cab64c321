"""An event as an iCalendar file."""

from datetime import timedelta

import icalendar
from django.utils import timezone

from game.events.models import Event

_FREQUENCIES: dict[str, str] = {Event.Repeat.DAILY: "DAILY", Event.Repeat.WEEKLY: "WEEKLY"}
_YEAR = timedelta(days=366)


def calendar_file(event: Event, summary: str, description: str, address: str) -> bytes:
    """A repeating event is given in its own zone, so that it follows daylight saving."""
    entry = icalendar.Event.new(
        uid=event.uid,
        stamp=timezone.now(),
        start=event.first_local_start if event.repeat else event.starts_at,
        summary=summary,
        description=f"{description}\n{address}",
        url=address,
    )
    entry.add("duration", event.length)
    if event.repeat:
        entry.add("rrule", {"freq": _FREQUENCIES[event.repeat]})
    calendar = icalendar.Calendar(version="2.0", prodid="-//Spider//Events//EN")
    calendar.add_component(entry)
    first, latest = event.first_starts_at.date(), event.starts_at.date()
    calendar.add_missing_timezones(first - _YEAR, latest + 10 * _YEAR)
    return bytes(calendar.to_ical())
