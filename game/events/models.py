from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from dateutil import rrule
from django.conf import settings
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy

TITLE_LENGTH = 40


def new_uid() -> str:
    return f"spider-{get_random_string(20)}"


class Event(models.Model):
    """A date to meet. If it repeats, the one row moves on from each date to the next."""

    class Repeat(models.TextChoices):
        DAILY = "day", gettext_lazy("Every day")
        WEEKLY = "week", gettext_lazy("Every week")

    uid = models.CharField(max_length=64, default=new_uid)  # by which calendars know it
    title = models.CharField(gettext_lazy("name"), max_length=TITLE_LENGTH, blank=True)
    reported_at = models.DateTimeField(gettext_lazy("reported at"), null=True, blank=True)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="events"
    )
    path = models.CharField(max_length=64)  # of the page on which it takes place
    starts_at = models.DateTimeField(db_index=True)
    length = models.DurationField()
    repeat = models.CharField(max_length=4, choices=Repeat, blank=True)
    # Repeats keep the time of day that the first date had in this zone.
    first_starts_at = models.DateTimeField()
    zone = models.CharField(max_length=64, default="UTC")

    def __str__(self) -> str:
        return self.title

    @property
    def first_local_start(self) -> datetime:
        return self.first_starts_at.astimezone(ZoneInfo(self.zone))

    def start_after(self, moment: datetime) -> datetime:
        """The next date of an event that repeats."""
        days = 1 if self.repeat == self.Repeat.DAILY else 7
        dates = rrule.rrule(rrule.DAILY, self.first_local_start, interval=days)
        return next(dates.xafter(moment)).astimezone(UTC)


class Reminder(models.Model):
    """A player's wish to be told before each of the event's dates."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="reminders", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reminders")

    class Meta:
        constraints = [models.UniqueConstraint("event", "player", name="remind_once")]
