import uuid
from datetime import timedelta
from typing import cast

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.engine.visible import LONGEST_TEXT
from game.play.models import Game
from game.protocol.errors import ErrorCode
from game.protocol.pages import Coaching, DrillVerdict, Findings, JobReport, JobStatus
from game.races.models import Race

LEASE = timedelta(seconds=40)  # how long a worker may hold a job: well over the longest
NOTE_LENGTH = 500
VARIATION_ID_LENGTH = 20


class Drill(models.Model):
    """A costly decision, which its player meets again until they have learnt it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="drills", db_index=False
    )
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    step = models.PositiveIntegerField()  # how many of the game's actions came before it
    position = models.CharField(max_length=LONGEST_TEXT)
    passes = models.PositiveSmallIntegerField(default=0)  # in a row, each when it was due
    due_at = models.DateTimeField(null=True, blank=True)  # null once it has been learnt

    class Meta:
        constraints = [models.UniqueConstraint("game", "step", name="one_drill_per_decision")]
        indexes = [models.Index("player", "due_at", name="drill_due")]

    def get_absolute_url(self) -> str:
        return f"/drills/{self.pk}/"


class JobManager(models.Manager["Job"]):
    def waiting(self) -> models.QuerySet["Job"]:
        """Those that are queued or under way."""
        return self.filter(status=Job.Status.WAITING, expires_at__gt=timezone.now())

    def unanswered(self, pk: uuid.UUID | str) -> models.QuerySet["Job"]:
        """Empty once the job is answered, so of two overlapping attempts only the first counts."""
        return self.filter(pk=pk, status=Job.Status.WAITING)


class Job(models.Model):
    """What was asked of the worker, its progress and its findings. The queue says when it runs."""

    class Kind(models.TextChoices):
        REVIEW = "review"
        SOLUTION = "solution"
        BOT = "bot"
        COACH = "coach"
        DRILL = "drill"

    URGENT_KINDS = (Kind.BOT, Kind.DRILL)  # short, and someone is waiting at a table

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=8, choices=Kind)
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    race = models.ForeignKey(Race, models.CASCADE, null=True, blank=True, related_name="+")
    drill = models.ForeignKey(Drill, models.CASCADE, null=True, blank=True, related_name="+")
    line = models.JSONField(null=True, blank=True)  # that was tried at that drill
    bot = models.CharField(max_length=16, blank=True, db_default="")  # to seat in that race
    level = models.CharField(max_length=16, blank=True)  # the bot's, which decides the job's cost
    in_bulk = models.BooleanField(default=False)  # asked for with all the other games of its race

    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()  # after which nobody waits for it
    attempts = models.PositiveSmallIntegerField(default=0)  # as the queue counts them
    touched_at = models.DateTimeField(null=True, blank=True)  # by a worker; null until one has it
    percent = models.PositiveSmallIntegerField(default=0)
    seconds = models.FloatField(null=True, blank=True)  # that the worker took over it

    status = models.CharField(max_length=7, choices=Status, default=Status.WAITING)
    error = models.CharField(max_length=32, blank=True)
    findings = models.JSONField(null=True, blank=True)
    # From a coach's report, for statistics. `costs` is the chance given up, by purpose.
    accuracy = models.FloatField(null=True, blank=True)
    costs = models.JSONField(null=True, blank=True)

    objects = JobManager()

    class Meta:
        indexes = [
            models.Index("expires_at", condition=models.Q(status="waiting"), name="job_waiting")
        ]

    def report(self) -> JobReport:
        """What a page that waits for this job is told."""
        expired = self.status == self.Status.WAITING and self.expires_at <= timezone.now()
        error = ErrorCode.UNAVAILABLE if expired else self.error
        coaching = self.findings if self.kind == self.Kind.COACH else None
        verdict = self.findings if self.kind == self.Kind.DRILL else None
        findings = None if coaching or verdict else self.findings
        return JobReport(
            status="failed" if expired else cast(JobStatus, self.status),
            error=ErrorCode(error) if error else None,
            started=self.touched_at is not None,
            percent=self.percent,
            findings=msgspec.convert(findings, Findings | None),
            coaching=msgspec.convert(coaching, Coaching | None),
            verdict=msgspec.convert(verdict, DrillVerdict) if verdict else msgspec.UNSET,
        )


class Evaluation(models.Model):
    """A position on a player's analysis board, and what each deeper search has made of it.

    Players share none: an instant answer would tell that someone else has met the position.
    """

    # It outlives its asker, since screening reads it.
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    position = models.CharField(max_length=LONGEST_TEXT)
    outline = models.CharField(max_length=LONGEST_TEXT)  # the position's, for screening
    asked_at = models.DateTimeField(default=timezone.now, db_index=True)
    depth = models.PositiveSmallIntegerField(default=0)
    outlooks = models.JSONField(default=list)  # one for each depth
    due_at = models.DateTimeField(null=True, blank=True)  # of the next search, if one is wanted

    class Meta:
        constraints = [models.UniqueConstraint("asker", "position", name="one_evaluation_each")]
        indexes = [
            models.Index("outline", name="evaluation_outline"),
            models.Index("asker", condition=models.Q(due_at__isnull=False), name="evaluation_due"),
        ]


class Variation(models.Model):
    """A line that a player tried, from a step of a game or from a position, and their note."""

    # Picked by the browser, so that saving twice is harmless. It is the secret part of the link.
    public_id = models.CharField(max_length=VARIATION_ID_LENGTH, unique=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="variations")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    position = models.CharField(max_length=LONGEST_TEXT, blank=True)  # if there is no game
    step = models.PositiveIntegerField()
    line = models.JSONField()
    note = models.CharField(gettext_lazy("note"), max_length=NOTE_LENGTH, blank=True)
    reported_at = models.DateTimeField(gettext_lazy("reported at"), null=True, blank=True)

    class Meta:
        verbose_name = gettext_lazy("reported note")
        verbose_name_plural = gettext_lazy("reported notes")

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        page = self.game.get_absolute_url() if self.game else f"/positions/{self.position}/"
        return f"{page}analysis/?variation={self.public_id}"
