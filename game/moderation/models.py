from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.accounts.models import NicknameReport
from game.play.models import Game
from game.races.models import Remark

REPORT_LENGTH = 500


class Report(models.Model):
    """A complaint about a profile or a game. It is deleted once a moderator has dealt with it."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.CharField(gettext_lazy("text"), max_length=REPORT_LENGTH, blank=True)
    reported_at = models.DateTimeField(gettext_lazy("reported at"), default=timezone.now)

    class Meta:
        verbose_name = gettext_lazy("reported player or game")
        verbose_name_plural = gettext_lazy("reported players and games")

    def __str__(self) -> str:
        return f"report {self.pk}"


class Flag(models.Model):
    """Who reported a line, a name or a note. It is deleted once a moderator has dealt with that."""

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=40)  # the reported row's model
    key = models.PositiveBigIntegerField()
    reported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("kind", "key", "reporter", name="flag_once")]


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
