from django.db import models

from game.play.models import Deal, Game


class Daily(models.Model):
    """The deal of one calendar date, for one number of suits."""

    day = models.DateField()
    suits = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint("day", "suits", name="one_daily_per_day")]


class TryZone(models.Model):
    """The time zone in which a try was begun. A game without one went by UTC's date."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="try_zone")
    name = models.CharField(max_length=64)
