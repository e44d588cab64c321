"""The one task on the queue. Web processes import this, so it leaves the solver until it runs."""

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskContext, task

from game.analysis.models import Job
from game.protocol.errors import ErrorCode, Refused

URGENT = 50  # the priority of a short job that a room full of people is waiting for
IN_BULK = -5  # of a race's many jobs, so that one asked for alone does not wait for them all
MOST_ATTEMPTS = 2  # the job itself may be what kills its worker


@task(takes_context=True)
def run_job(context: TaskContext, job_pk: str) -> None:
    now = timezone.now()
    # Empty once the job has its answer: of two attempts that overlap, the first to end counts.
    unanswered = Job.objects.filter(pk=job_pk, status=Job.Status.WAITING)
    if not unanswered.filter(expires_at__gt=now).update(touched_at=now, attempts=context.attempt):
        return
    try:
        if context.attempt > MOST_ATTEMPTS:
            raise Refused(ErrorCode.UNAVAILABLE, "no worker survived this job")
        _answer(Job.objects.select_related("game__deal", "race__deal").get(pk=job_pk), unanswered)
    except Refused as refusal:
        unanswered.update(status=Job.Status.FAILED, error=refusal.code)
    except Exception:
        unanswered.update(status=Job.Status.FAILED, error=ErrorCode.UNAVAILABLE)
        raise


def _answer(job: Job, unanswered: QuerySet[Job]) -> None:
    from game.analysis import bots, studies

    def report(share: float) -> None:
        unanswered.update(percent=round(100 * share), touched_at=timezone.now())

    if job.race:
        lines = bots.play_ahead(job.race.deal, job.level)
        with transaction.atomic():
            if unanswered.update(status=Job.Status.DONE, percent=100):
                bots.seat(job.race, job.asker_id, job.level, lines)
    elif job.game:
        study = {
            Job.Kind.COACH: studies.coaching_of,
            Job.Kind.REVIEW: studies.review_of,
            Job.Kind.SOLUTION: studies.solution_of,
        }[Job.Kind(job.kind)]
        findings = msgspec.to_builtins(study(job.game, report))
        unanswered.update(status=Job.Status.DONE, percent=100, findings=findings)
