from django.db import models

from game.races.models import Race


class LadderRace(models.Model):
    """Marks a race as one against a rung. A player's progress is read from their seats in these."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="ladder")
    rung = models.CharField(max_length=16)  # the bot's slug


class SpareDeal(models.Model):
    """A `book.PlayedDeal` that the worker added when a player had seen most of the book."""

    seed = models.TextField()
    suits = models.PositiveSmallIntegerField()
    runs = models.JSONField()
