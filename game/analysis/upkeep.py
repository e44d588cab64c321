"""What the queue needs beyond django-tasks: jobs whose worker died, and old rows."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from game.analysis import tasks
from game.analysis.models import Job
from game.protocol.errors import ErrorCode

SILENCE = timedelta(seconds=30)  # a live worker touches its job well within this
MOST_ATTEMPTS = 2  # the job itself may be what kills its worker
_JOBS_KEPT = timedelta(days=30)
_TASKS_KEPT = timedelta(days=1)


def recover_abandoned_jobs() -> None:
    long_ago = timezone.now() - SILENCE
    waiting = Job.objects.filter(status=Job.Status.WAITING)
    for job in waiting.filter(touched_at__lt=long_ago):
        still_abandoned = waiting.filter(pk=job.pk, touched_at=job.touched_at)
        with transaction.atomic():
            if job.attempts >= MOST_ATTEMPTS:
                still_abandoned.update(status=Job.Status.FAILED, error=ErrorCode.UNAVAILABLE)
            elif still_abandoned.update(touched_at=None, percent=0):
                tasks.enqueue(job)


def forget_old_jobs() -> None:
    """A review that is asked for again is simply made again."""
    now = timezone.now()
    Job.objects.filter(asked_at__lt=now - _JOBS_KEPT).delete()
    DBTaskResult.objects.filter(enqueued_at__lt=now - _TASKS_KEPT).delete()
