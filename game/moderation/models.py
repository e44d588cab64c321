from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.accounts.models import NicknameReport
from game.play.models import Result
from game.races.models import Remark


class FastGame(models.Model):
    """A game played faster than a person can. It counts until a moderator voids it."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="+")
    moves = models.PositiveIntegerField(gettext_lazy("moves"))
    time_ms = models.PositiveIntegerField(gettext_lazy("time (ms)"))  # that those moves took
    flagged_at = models.DateTimeField(gettext_lazy("flagged at"), default=timezone.now)
    reviewed = models.BooleanField(gettext_lazy("reviewed"), default=False)

    class Meta:
        verbose_name = gettext_lazy("fast game")
        verbose_name_plural = gettext_lazy("fast games")

    def __str__(self) -> str:
        return f"{self.moves} moves in {self.time_ms} ms"


class ReportedLine(Remark):
    class Meta:
        proxy = True
        verbose_name = gettext_lazy("reported line")
        verbose_name_plural = gettext_lazy("reported chat")


class ReportedNickname(NicknameReport):
    class Meta:
        proxy = True
        verbose_name = gettext_lazy("reported nickname")
        verbose_name_plural = gettext_lazy("reported nicknames")
