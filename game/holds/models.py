import msgspec
from django.db import models
from django.utils.translation import gettext_lazy

from game.internals.prepared_saves import PreparedSaves
from game.play.models import Result
from game.screening.evidence import Evidence, ProgramMatch
from game.screening.foreknowledge import LuckyCard, Odds
from game.screening.pace import Sprint

MESSAGE_LENGTH = 500


class Screening(PreparedSaves):
    """What the checks found in one result. `Result.held` says whether it awaits a moderator."""

    result = models.OneToOneField(
        Result, models.CASCADE, primary_key=True, related_name="screening"
    )
    evidence = models.JSONField(null=True, blank=True)  # null until the game has been read
    awaits_worker = models.BooleanField(default=False)
    # From here on, set only once it has been held.
    held_at = models.DateTimeField(gettext_lazy("held at"), null=True, blank=True)
    reasons = models.JSONField(default=list, blank=True)
    # The keys of the games that together show foreknowledge, and their odds as a power of ten.
    stretch = models.JSONField(default=list, blank=True)
    stretch_power = models.FloatField(null=True, blank=True)
    review_asked_at = models.DateTimeField(gettext_lazy("review asked at"), null=True, blank=True)
    message = models.CharField(max_length=MESSAGE_LENGTH, blank=True)  # from the player

    class Meta:
        verbose_name = gettext_lazy("held result")
        verbose_name_plural = gettext_lazy("held results")
        indexes = [
            models.Index("result", condition=models.Q(evidence__isnull=True), name="unscreened"),
            models.Index("result", condition=models.Q(awaits_worker=True), name="worker_screens"),
        ]

    def __str__(self) -> str:
        return f"screening of game {self.pk}"

    @property
    def found(self) -> Evidence:
        if isinstance(self.evidence, dict):  # as it was stored before `without_keys`
            return msgspec.convert(self.evidence, Evidence)
        deal, clean, sprint, odds, program = self.evidence
        if odds:
            power, turned, dealt, luckiest = odds
            odds = Odds(power, turned, dealt, tuple(LuckyCard(*card) for card in luckiest))
        sprint, program = sprint and Sprint(*sprint), program and ProgramMatch(*program)
        return Evidence(deal=deal, clean=clean, sprint=sprint, odds=odds, program=program)


def without_keys(evidence: object) -> object:
    """Evidence as it is stored: nested lists, since the keys would double a row's size."""
    parts = msgspec.structs.astuple(evidence) if isinstance(evidence, msgspec.Struct) else evidence
    return list(map(without_keys, parts)) if isinstance(parts, tuple) else parts
