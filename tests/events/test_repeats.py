from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from game.events.calendars import calendar_file
from game.events.models import Event


def event(local, zone, repeat):
    start = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    length = timedelta(hours=1)
    return Event(starts_at=start, first_starts_at=start, zone=zone, repeat=repeat, length=length)


def dates(repeating, count):
    found = [repeating.starts_at]
    while len(found) < count:
        found.append(repeating.start_after(found[-1]))
    return found


@pytest.mark.parametrize(
    ("first", "zone", "repeat", "in_utc"),
    [
        ("2026-10-20T21:00", "Europe/Paris", "week", ["10-20 19:00", "10-27 20:00"]),
        ("2027-03-13T18:00", "America/Los_Angeles", "day", ["03-14 02:00", "03-15 01:00"]),
        ("2026-09-26T08:00", "Pacific/Auckland", "day", ["09-25 20:00", "09-26 19:00"]),
        # 02:30 does not exist on the 28th, and comes twice on the 25th.
        ("2027-03-27T02:30", "Europe/Paris", "day", ["03-27 01:30", "03-28 01:30", "03-29 00:30"]),
        ("2026-10-24T02:30", "Europe/Paris", "day", ["10-24 00:30", "10-25 00:30", "10-26 01:30"]),
    ],
)
def test_a_repeat_keeps_its_time_of_day_when_the_clocks_change(first, zone, repeat, in_utc):
    found = dates(event(first, zone, repeat), len(in_utc))
    assert [f"{one:%m-%d %H:%M}" for one in found] == in_utc


def test_a_calendar_works_out_the_same_dates_from_the_file():
    weekly = event("2026-10-13T21:00", "Europe/Paris", "week")
    calendar = Calendar.from_ical(calendar_file(weekly, "Tuesday", "", "http://testserver/"))
    [entry], [zone] = calendar.events, calendar.timezones
    start = entry.start.replace(tzinfo=zone.to_tz(lookup_tzid=False))
    theirs = rrulestr(entry["rrule"].to_ical().decode(), dtstart=start)[:30]
    assert [one.astimezone(UTC) for one in theirs] == dates(weekly, 30)
    assert entry.duration == weekly.length
