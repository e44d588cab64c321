"""The task that runs a `Job`. Web processes import this, so it loads numba only when it runs."""

import time

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone
from django_tasks import TaskContext, task

from game.analysis import drills
from game.analysis.models import LEASE, Job
from game.analysis.teaching import CoachedGame
from game.engine.actions import DealRow, Move
from game.percentages import whole_percent
from game.play.cast import BOTS
from game.protocol.errors import ErrorCode, Refused

URGENT = 50  # the priority of `Job.URGENT_KINDS`
IN_BULK = -5  # the priority of a whole race's jobs, so that a single job does not wait for them
MOST_ATTEMPTS = 2  # the job itself may be what kills its worker


@task(takes_context=True)
def run_job(context: TaskContext, job_pk: str) -> None:
    unanswered = Job.objects.unanswered(job_pk)
    awaited = unanswered.filter(expires_at__gt=timezone.now())
    if not awaited.update(**_renewed_lease(), attempts=context.attempt):
        return
    try:
        if context.attempt > MOST_ATTEMPTS:
            raise Refused(ErrorCode.UNAVAILABLE, "no worker survived this job")
        # A job is deleted with its game.
        if job := unanswered.select_related("game__deal", "race__deal", "drill").first():
            began = time.monotonic()
            _answer(job, unanswered)
            Job.objects.filter(pk=job_pk).update(seconds=time.monotonic() - began)
    except Refused as refusal:
        unanswered.update(status=Job.Status.FAILED, error=refusal.code)
    except Exception:
        unanswered.update(status=Job.Status.FAILED, error=ErrorCode.UNAVAILABLE)
        raise


def _renewed_lease() -> dict[str, object]:
    """The fields to update so that a job does not expire while a worker is busy with it."""
    now = timezone.now()
    return {"touched_at": now, "expires_at": Greatest("expires_at", now + LEASE)}


def _answer(job: Job, unanswered: QuerySet[Job]) -> None:
    from game.analysis import bots, studies

    def report(share: float) -> None:
        unanswered.update(**_renewed_lease(), percent=whole_percent(share))

    def finish(findings: object, **more: object) -> bool:
        stored = msgspec.to_builtins(findings)
        return bool(unanswered.update(status=Job.Status.DONE, percent=100, findings=stored, **more))

    if job.race:
        bots.seat(job, bots.play_ahead(job.race.deal, BOTS[job.bot]))
    elif job.drill:
        line = msgspec.convert(job.line, list[Move | DealRow])
        decision = studies.decision_at(job.drill.position, line)
        with transaction.atomic():
            if unanswered.select_for_update().exists():
                finish(drills.judge(job.drill, line, decision))
    elif job.game and job.kind == Job.Kind.COACH:
        coaching = studies.coaching_of(job.game, report)
        coached = CoachedGame(job.game, coaching)
        new_drills = drills.made_from(coached)
        with transaction.atomic():
            if finish(coaching, accuracy=coaching.accuracy, costs=coached.costs()):
                drills.add(job.game, new_drills)
    elif job.game:
        study = studies.review_of if job.kind == Job.Kind.REVIEW else studies.solution_of
        finish(study(job.game, report))
