"""`Standing`, `Tally` and `RatingChange` are derived from the stored games, by `upkeep` alone.

Their foreign keys have no constraints, so that keeping them never locks a player or a game.
Their times are milliseconds since the epoch, which keeps the indexes small.
"""

from typing import Any

from django.conf import settings
from django.db import models

from game.play.models import Game
from game.races.models import Race, Seat

_UNCONSTRAINED: dict[str, Any] = {
    "on_delete": models.DO_NOTHING,
    "db_constraint": False,
    "db_index": False,
}


class Standing(models.Model):
    """A player's one row on one table."""

    table = models.CharField(max_length=40)  # a `Leaderboard.key`
    player = models.ForeignKey(settings.AUTH_USER_MODEL, related_name="+", **_UNCONSTRAINED)
    listed = models.BooleanField()  # guests and banned accounts are not
    value = models.BigIntegerField()  # lower is better, on every table
    reached = models.BigIntegerField()  # the earlier of two equal values ranks first
    game = models.ForeignKey(Game, related_name="+", **_UNCONSTRAINED)
    run = models.PositiveIntegerField(default=0)  # on a streak table, the streak still going
    expires = models.DateField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("player", "table", name="one_row_per_player")]
        indexes = [
            # Pages and ranks are read from this index alone.
            models.Index(
                fields=["table", "listed", "value", "reached", "player"], name="standing_order"
            ),
            models.Index(
                "expires", condition=models.Q(expires__isnull=False), name="standing_expiry"
            ),
        ]


class Tally(models.Model):
    """A player's totals, and the last game that went into them."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, primary_key=True, related_name="+", **_UNCONSTRAINED
    )
    # Ranked games, by number of suits.
    played = models.JSONField(default=dict)
    won = models.JSONField(default=dict)
    # By number of suits, how many ranked races ended and how many were won. Null until counted.
    races = models.JSONField(null=True, blank=True)
    # By number of suits, a 1 or a 0 for each of the latest strict games, won or lost.
    strict_wins = models.JSONField(default=dict, db_default={})
    last_ended = models.BigIntegerField(default=0)
    last_game = models.BigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "tallies"


class RatingChange(models.Model):
    """What one rated race did to one racer. Changes are ordered by `ended`, then `race`."""

    seat = models.OneToOneField(Seat, related_name="rating_change", **_UNCONSTRAINED)
    race = models.ForeignKey(Race, related_name="+", **_UNCONSTRAINED)
    game = models.ForeignKey(Game, related_name="+", **_UNCONSTRAINED)
    racer = models.BigIntegerField()  # a player's key, which outlives their account
    suits = models.PositiveSmallIntegerField()
    ended = models.BigIntegerField()
    mu_before = models.FloatField()
    mu = models.FloatField()
    sigma = models.FloatField()
    races = models.PositiveIntegerField()  # this one included
    basis = models.JSONField(null=True, blank=True)  # a `Basis`, or null if it is established

    class Meta:
        indexes = [
            models.Index(fields=["racer", "suits", "ended"], name="racer_timeline"),
            models.Index(fields=["suits", "ended"], name="rating_timeline"),
        ]

    @property
    def before(self) -> int:
        return round(self.mu_before)

    @property
    def after(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.basis is not None

    @property
    def gain(self) -> int:
        return self.after - self.before


class KeptRating(models.Model):
    """A rating that was established under the old rules. Voiding a race never undoes that."""

    racer = models.BigIntegerField()
    suits = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("racer", "suits", name="one_kept_rating")]


class RatedAs(models.Model):
    """Who was rated for a seat, kept for when the seat's own `player` changes.

    Rivals' past ratings must stay the same when an account is deleted, and when a guest signs up
    after a race under the old rules, which rated the accounts and left the guest out.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="rated_as")
    racer = models.BigIntegerField(null=True, blank=True)  # null for a guest, who is not rated


class Pending(models.Model):
    """A change not yet applied to the derived tables. It is saved in the change's transaction."""

    class Kind(models.TextChoices):
        GAME = "game"  # has a new result
        PLAYER = "player"  # must be counted afresh
        RACE = "race"  # must be rated, with all that came after it
        ONWARD = "onward"  # the race from which a long re-rating must continue

    kind = models.CharField(max_length=6, choices=Kind)
    subject = models.BigIntegerField()
