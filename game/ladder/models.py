from django.db import models

from game.races.models import Race


class LadderRace(models.Model):
    """A race against a rung. A player's progress is their seats in these, and is stored nowhere."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="ladder")
    rung = models.CharField(max_length=16)  # its slug

    def __str__(self) -> str:
        return f"against {self.rung}"


class SpareDeal(models.Model):
    """A `book.PlayedDeal` that the worker added, when someone was near the end of the book."""

    seed = models.TextField()
    suits = models.PositiveSmallIntegerField()
    runs = models.JSONField()

    def __str__(self) -> str:
        return f"spare deal {self.pk}"
