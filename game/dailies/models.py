from django.db import models

from game.play.models import Deal


class Daily(models.Model):
    """The deal of one UTC day, for one number of suits."""

    day = models.DateField()
    suits = models.PositiveSmallIntegerField()
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="daily")

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint("day", "suits", name="one_daily_per_day")]
