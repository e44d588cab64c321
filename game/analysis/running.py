"""Doing a job, in the worker."""

from collections.abc import Callable

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from game.analysis import bots
from game.analysis.models import Job
from game.play import replays
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.solver.review import review
from game.solver.search import Win, shorten, solve

REVIEW_SECONDS = 25
SOLVING_SECONDS = 10
SHORTENING_SECONDS = 3


def run(job_pk: str) -> None:
    now = timezone.now()
    unclaimed = Job.objects.filter(status=Job.Status.WAITING, touched_at=None, expires_at__gt=now)
    if not unclaimed.filter(pk=job_pk).update(touched_at=now, attempts=F("attempts") + 1):
        return
    job = Job.objects.select_related("game__deal", "race__deal").get(pk=job_pk)
    # Empty once the job has been given to another worker, who then has the last word.
    ours = Job.objects.filter(pk=job.pk, status=Job.Status.WAITING, attempts=job.attempts)
    try:
        _answer(job, ours)
    except Refused as refusal:
        ours.update(status=Job.Status.FAILED, error=refusal.code)
    except Exception:
        ours.update(status=Job.Status.FAILED, error=ErrorCode.UNAVAILABLE)
        raise


def _answer(job: Job, ours: QuerySet[Job]) -> None:
    def report(share: float) -> None:
        ours.update(percent=round(100 * share), touched_at=timezone.now())

    if job.race:
        lines = bots.play_ahead(job.race.deal, job.level)
        with transaction.atomic():
            if ours.update(status=Job.Status.DONE, percent=100):
                bots.seat(job.race, job.asker_id, job.level, lines)
    elif job.game:
        study = _review if job.kind == Job.Kind.REVIEW else _solution
        findings = msgspec.to_builtins(study(job.game, report))
        ours.update(status=Job.Status.DONE, percent=100, findings=findings)


def _review(game: Game, report: Callable[[float], None]) -> dict[str, object]:
    actions = [action for _, action in replays.recording(game).actions]
    known_win = None if game.position else msgspec.convert(game.deal.solution, Win | None)
    return review(game.opening(), actions, REVIEW_SECONDS, report, known_win)._asdict()


def _solution(game: Game, report: Callable[[float], None]) -> dict[str, object]:
    board = game.opening()
    win = solve(board, SOLVING_SECONDS)
    report(0.7)
    return {"line": shorten(board, win, SHORTENING_SECONDS) if win else []}
