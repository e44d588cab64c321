"""The days that have a daily, and their deals."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from game.dailies.models import Daily
from game.play import dealing

FIRST_DAY = date(2025, 1, 1)  # of the calendar


def start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def end_of(day: date) -> datetime:
    return start_of(day + timedelta(days=1))


def find(day: date, suits: int) -> Daily | None:
    return Daily.objects.select_related("deal").filter(day=day, suits=suits).first()


def daily_for(day: date, suits: int) -> Daily:
    """A day's deal is picked when someone first asks to play it."""
    if daily := find(day, suits):
        return daily
    try:
        with transaction.atomic():
            deal = dealing.picked_deal(suits)
            deal.revealed_at = end_of(day)
            deal.save(update_fields=["revealed_at"])
            return Daily.objects.create(day=day, suits=suits, deal=deal)
    except IntegrityError:
        return Daily.objects.get(day=day, suits=suits)


def is_secret(day: date, suits: int) -> bool:
    daily = find(day, suits)
    return daily.deal.secret if daily else timezone.now() < end_of(day)
