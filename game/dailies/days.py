"""The days that have a daily, and their deals."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.dailies.models import Daily
from game.internals.prepared import prepared
from game.play import dealing

FIRST_DAY = date(2025, 1, 1)  # of the calendar


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def end_of(day: date) -> datetime:
    return start_of(day + timedelta(days=1))


def find(day: date, suits: int) -> Daily | None:
    return next(iter(_dailies(day, suits)), None)


@prepared
def _dailies(day: date, suits: int) -> QuerySet[Daily]:
    return Daily.objects.select_related("deal").filter(day=day, suits=suits)


def daily_for(day: date, suits: int) -> Daily:
    """A day's deal is picked when someone first asks to play it."""
    if daily := find(day, suits):
        return daily
    try:
        with transaction.atomic():
            deal = dealing.picked_deal(suits)
            dealing.reveal(deal, end_of(day))
            return Daily.objects.create(day=day, suits=suits, deal=deal)
    except IntegrityError:
        return Daily.objects.get(day=day, suits=suits)


def is_secret(day: date, suits: int) -> bool:
    """Without picking a deal for a day that has none yet."""
    if timezone.now() < end_of(day):
        return True
    daily = find(day, suits)
    return daily is not None and daily.deal.secret
