import uuid
from datetime import timedelta
from typing import cast

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from game.play.models import Game
from game.protocol.errors import ErrorCode
from game.protocol.pages import Coaching, Findings, JobReport, JobStatus
from game.races.models import Race

LEASE = timedelta(seconds=40)  # how long a worker may hold a job: well over the longest


class JobManager(models.Manager["Job"]):
    def waiting(self) -> models.QuerySet["Job"]:
        """Those that are queued or under way."""
        return self.filter(status=Job.Status.WAITING, expires_at__gt=timezone.now())


class Job(models.Model):
    """What was asked of the worker, its progress and its findings. The queue says when it runs."""

    class Kind(models.TextChoices):
        REVIEW = "review"
        SOLUTION = "solution"
        BOT = "bot"
        COACH = "coach"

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

    objects = JobManager()

    class Meta:
        indexes = [
            models.Index("expires_at", condition=models.Q(status="waiting"), name="job_waiting")
        ]

    def report(self) -> JobReport:
        """What a page that waits for this job is told."""
        expired = self.status == self.Status.WAITING and self.expires_at <= timezone.now()
        error = ErrorCode.UNAVAILABLE if expired else self.error
        coached = self.kind == self.Kind.COACH
        return JobReport(
            status="failed" if expired else cast(JobStatus, self.status),
            error=ErrorCode(error) if error else None,
            started=self.touched_at is not None,
            percent=self.percent,
            findings=None if coached else msgspec.convert(self.findings, Findings | None),
            coaching=msgspec.convert(self.findings, Coaching | None) if coached else None,
        )
