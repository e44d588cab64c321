from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.accounts.names import MAX_LENGTH as NICKNAME_LENGTH
from game.engine.cards import SUIT_COUNTS
from game.events.models import Event
from game.notices.models import Destination
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race
from game.races.points import Tally

NAME_LENGTH = 40
MAX_MEMBERS = 200
PIN_LENGTH = 300
_SATURDAY = 5
KEY_LENGTH, _SECRET_LENGTH = 10, 16
_ALPHABET = "23456789bcdfghjkmnpqrstvwxz"  # so a secret has 76 bits


def new_key() -> str:
    return get_random_string(KEY_LENGTH, _ALPHABET)


def new_secret() -> str:
    return get_random_string(_SECRET_LENGTH, _ALPHABET)


class Club(models.Model):
    """Its code is a fixed `key`, which is enough for members, then a `secret` that can change."""

    class Every(models.TextChoices):
        DAY = "day", gettext_lazy("Every day")
        WEEKDAY = "weekday", gettext_lazy("Weekdays")
        WEEK = "week", gettext_lazy("Every week")

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    secret = models.CharField(max_length=_SECRET_LENGTH, default=new_secret)
    name = models.CharField(gettext_lazy("name"), max_length=NAME_LENGTH)
    reported_name = models.CharField(
        gettext_lazy("reported as"), max_length=NAME_LENGTH, blank=True
    )
    suits = models.PositiveSmallIntegerField(choices=[(n, n) for n in SUIT_COUNTS], default=1)
    every = models.CharField(max_length=8, choices=Every, default=Every.DAY)
    zone = models.CharField(max_length=64, default="UTC")
    allow_bots = models.BooleanField(default=False, db_default=False)
    pinned = models.CharField(
        gettext_lazy("pinned message"), max_length=PIN_LENGTH, blank=True, db_default=""
    )
    pinned_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="pinned_in"
    )
    created_at = models.DateTimeField(gettext_lazy("founded"), default=timezone.now)
    # Removed members. They cannot join again until the owner uses "Replace the link".
    barred = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="barred_from"
    )

    class Meta:
        verbose_name = gettext_lazy("club")
        verbose_name_plural = pgettext_lazy("leagues", "clubs")

    def __str__(self) -> str:
        return self.name

    @property
    def code(self) -> str:
        return self.key + self.secret

    @property
    def path(self) -> str:
        """Not named `get_absolute_url`, or the admin would give this invitation to moderators."""
        return f"/clubs/{self.code}/"

    @property
    def members_path(self) -> str:
        """It has no secret, so it can go in a calendar or a message: only members can open it."""
        return f"/clubs/{self.key}/"

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.tzinfo)

    @property
    def current_month(self) -> date:
        return self.today.replace(day=1)

    @property
    def rests_today(self) -> bool:
        return self.rests_on(self.today)

    def rests_on(self, day: date) -> bool:
        """Whether no deal opens on that day."""
        return self.every == self.Every.WEEKDAY and day.weekday() >= _SATURDAY

    def owner(self) -> "Member | None":
        """The appointed member or, if they have left, the member who joined first."""
        members = self.members.select_related("player")
        return members.order_by("-appointed", "joined_at", "pk").first()


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    nickname = models.CharField(max_length=NICKNAME_LENGTH, blank=True)  # empty for an account
    appointed = models.BooleanField(default=False)  # see `Club.owner`
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # updated at most once a day

    class Meta:
        ordering = ["joined_at", "pk"]
        constraints = [models.UniqueConstraint("club", "player", name="member_once")]


class ClubDeal(models.Model):
    """The race of one day or week. It counts for the season of its last day."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="deals", db_index=False)
    race = models.OneToOneField(Race, models.CASCADE, related_name="club_deal")
    last_day = models.DateField()
    ends_at = models.DateTimeField()  # the race itself closes sooner if every seat has played

    class Meta:
        constraints = [models.UniqueConstraint("club", "last_day", name="one_deal_per_period")]

    @property
    def month(self) -> date:
        return self.last_day.replace(day=1)

    @property
    def suits(self) -> int:
        """From the race, like `every`, since the club's settings may have changed."""
        return self.race.deal.suits

    @property
    def every(self) -> Club.Every:
        if self.race.days == 7:
            return Club.Every.WEEK
        return Club.Every.WEEKDAY if self.club.every == Club.Every.WEEKDAY else Club.Every.DAY

    @property
    def next_opens_at(self) -> datetime:
        days = (self.last_day + timedelta(days=later) for later in (1, 2, 3))
        first = next(day for day in days if not self.club.rests_on(day))
        return max(self.ends_at, datetime.combine(first, time(), self.club.tzinfo))


class SeasonRow(models.Model):
    """A member's totals for one month. `seasons.py` keeps them up to date."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="season_rows", db_index=False)
    month = models.DateField()  # its first day
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="season_rows"
    )
    place = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveIntegerField()
    wins = models.PositiveSmallIntegerField()
    last_place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("club", "month", "player", name="one_row_a_season")]
        indexes = [models.Index("club", "place", name="season_places")]

    @property
    def tally(self) -> Tally:
        return Tally(self.points, self.wins, self.last_place)


class ClubMatch(models.Model):
    """A live match. It has no room until a member joins it, and a new one on each date."""

    class Kind(models.TextChoices):
        SPRINT = "sprint", gettext_lazy("Sprint match")
        CLASSIC = "classic", gettext_lazy("Classic race")

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    event = models.OneToOneField(Event, models.CASCADE, related_name="club_match")
    kind = models.CharField(max_length=8, choices=Kind)
    suits = models.PositiveSmallIntegerField(choices=[(n, n) for n in SUIT_COUNTS])
    race = models.ForeignKey(  # its first round
        Race, models.SET_NULL, null=True, blank=True, related_name="club_matches"
    )

    class Meta:
        ordering = ["event__starts_at", "pk"]

    @property
    def title(self) -> str:
        return self.event.title or self.get_kind_display()

    @property
    def path(self) -> str:
        """What its routes begin with."""
        return f"{self.club.path}matches/{self.pk}/"


class Webhook(Destination):
    """The club's channel on Discord or Slack."""

    club = models.OneToOneField(Club, models.CASCADE, related_name="webhook")


def lock_club(club_pk: int) -> Club:
    """Lock the club until the transaction ends, and return a fresh copy. Raises `Refused`."""
    club = Club.objects.select_for_update(no_key=True).filter(pk=club_pk).first()
    if club is None:
        raise Refused(ErrorCode.NOT_FOUND, "there is no such club")
    return club
