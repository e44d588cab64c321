from django.conf import settings
from django.db import models
from django.utils import timezone

from game.accounts.models import User
from game.engine.cards import SUIT_COUNTS
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race


class Follow(models.Model):
    follower = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="follows")
    followed = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="fans")

    class Meta:
        constraints = [models.UniqueConstraint("follower", "followed", name="follow_once")]


class Block(models.Model):
    """Neither of the two can follow or challenge the other."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("blocker", "blocked", name="block_once")]


class Presence(models.Model):
    """Marks a player as online. Each web process that holds one of their sockets renews it."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="presence"
    )
    lapses_at = models.DateTimeField()


class Challenge(models.Model):
    """An invitation to a race for two, which is opened only if it is accepted.

    With `days` it is an any-time race instead, which is opened at once with a seat for each.
    """

    class Answer(models.TextChoices):
        ACCEPTED = "accepted"
        DECLINED = "declined"

    challenger = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    challenged = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    suits = models.PositiveSmallIntegerField(choices=[(n, n) for n in SUIT_COUNTS])
    rated = models.BooleanField()
    days = models.PositiveSmallIntegerField(null=True, blank=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()
    answer = models.CharField(max_length=8, choices=Answer, blank=True)
    race = models.ForeignKey(Race, models.SET_NULL, null=True, blank=True, related_name="+")
    shown_to_challenger = models.BooleanField(default=True)
    shown_to_challenged = models.BooleanField(default=True)

    @property
    def status(self) -> str:
        return self.answer or ("pending" if self.expires_at > timezone.now() else "expired")


def lock_pair(one: int, other: int) -> None:
    """Lock both accounts, so that their follows, blocks and challenges happen one at a time."""
    accounts = User.objects.filter(pk__in=(one, other), is_guest=False, is_active=True)
    if len(accounts.order_by("pk").select_for_update(no_key=True).values_list("pk")) != 2:
        raise Refused(ErrorCode.FORBIDDEN, "that takes two different accounts")


def require_unblocked(one: int, other: int) -> None:
    if Block.objects.filter(blocker__in=(one, other), blocked__in=(one, other)).exists():
        raise Refused(ErrorCode.FORBIDDEN, "one of you has blocked the other")
