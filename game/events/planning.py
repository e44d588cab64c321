"""Planning an event, and moving one that repeats on to its next date."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.accounts.models import User
from game.events.models import Event

MAX_NOTICE = timedelta(days=365)  # how far ahead an event can be planned
DOUBLE_SUBMISSION = timedelta(seconds=30)  # a form sent twice within this time counts once


class Plan(NamedTuple):
    """What an organiser chooses."""

    title: str = ""
    starts_at: datetime | None = None  # None for now
    repeat: str = ""
    zone: str = "UTC"


def create(organiser: User, plan: Plan, length: timedelta, path: str) -> Event:
    start = plan.starts_at or timezone.now()
    return Event.objects.create(
        **plan._replace(starts_at=start)._asdict(),
        first_starts_at=start,
        organiser=organiser,
        length=length,
        path=path,
    )


def same_as(organiser: User, plan: Plan) -> dict[str, object]:
    """Selects the rows whose `event` this plan has made, if its form was sent twice."""
    now = timezone.now()
    span = (plan.starts_at, plan.starts_at) if plan.starts_at else (now - DOUBLE_SUBMISSION, now)
    return {
        "event__organiser": organiser,
        "event__title": plan.title,
        "event__repeat": plan.repeat,
        "event__starts_at__range": span,
    }


def move_on(event: Event) -> None:
    """Dates that passed while the site was down are skipped."""
    event.starts_at = event.start_after(max(event.starts_at, timezone.now()))
    event.save(update_fields=["starts_at"])
