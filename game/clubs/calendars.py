"""A planned match as an iCalendar file."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Calendar, Event

from game.clubs.models import ClubMatch

_LENGTH = timedelta(minutes=30)


def calendar_file(match: ClubMatch, address: str) -> bytes:
    summary = gettext("%(club)s: Spider Solitaire match") % {"club": match.club.name}
    event = Event.new(
        uid=f"spider-{match.club.key}-{match.pk}",
        stamp=timezone.now(),
        start=match.starts_at,
        end=match.starts_at + _LENGTH,
        summary=summary,
        description=f"{match.get_kind_display()}\n{address}",
        url=address,
    )
    calendar = Calendar(version="2.0", prodid="-//Spider//Clubs//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
