from typing import cast
from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.analysis import accuracies, jobs
from game.analysis.models import Job
from game.analysis.waits import expected_wait
from game.changes import announce, race_topic
from game.play import access, log
from game.play.cast import BOTS, FOR_LEVEL, Bot
from game.play.views.replay import study_page
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import Findings, JobAnswer, Question
from game.races.access import race_for

_HTTP_STATUS = {
    ErrorCode.MALFORMED: 400,
    ErrorCode.FORBIDDEN: 403,
    ErrorCode.HOST_ONLY: 403,
    ErrorCode.NOT_FOUND: 404,
    ErrorCode.TOO_FAST: 429,
    ErrorCode.UNAVAILABLE: 503,
}
_CONFLICT = 409
_RETRY_SECONDS = "30"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def study(request: HttpRequest, public_id: str, kind: Job.Kind) -> HttpResponse:
    """A game's coach, review or solution page. Only a POST starts a job, so crawlers cannot."""
    game = get_object_or_404(log.games(), public_id=public_id)
    if request.method == "POST":
        try:
            return _accepted(jobs.ask_for_study(ensure_player(request), game, kind))
        except Refused as refusal:
            return _refused(refusal.code)
    if not access.may_know_deal(game):
        return render(request, "analysis/still_secret.html", {"game": game}, status=403)
    question = cast(Question, kind.value)
    if kind == Job.Kind.SOLUTION and game.deal.solution and not game.position:
        return study_page(request, game, question, Findings(game.deal.solution))
    if job := jobs.study_of(game, kind):
        report = job.report()
        return study_page(request, game, question, report.findings, report.coaching)
    return study_page(request, game, question)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def race_coaching(request: HttpRequest, code: str) -> HttpResponse:
    """POST asks for the race's coaching, and GET reports its progress."""
    try:
        race = race_for(access.viewer_of(request), code)
        if request.method != "POST":
            return JsonResponse(msgspec.to_builtins(accuracies.report(race)))
        accuracies.ask(ensure_player(request), race)
    except Refused as refusal:
        return _refused(refusal.code)
    return JsonResponse(msgspec.to_builtins(JobAnswer(url=request.path)), status=202)


@require_POST
def add_bot(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    try:
        race = race_for(player.pk if player else None, code)
        if player is None:
            return _refused(ErrorCode.FORBIDDEN)
        return _accepted(jobs.ask_for_bot(player, race, _chosen_bot(request)))
    except Refused as refusal:
        return _refused(refusal.code)


def _chosen_bot(request: HttpRequest) -> Bot:
    name, level = request.POST.get("bot", ""), request.POST.get("level", "")
    if bot := BOTS.get(name.lower()) if name else FOR_LEVEL.get(level):
        return bot
    raise Refused(ErrorCode.MALFORMED, "the site has no bot of that name or level")


@never_cache
@require_safe
def job_report(request: HttpRequest, pk: UUID) -> HttpResponse:
    job = Job.objects.filter(pk=pk).first()
    if job is None:
        return _refused(ErrorCode.NOT_FOUND)
    if job.race_id and job.status == Job.Status.DONE:
        announce(race_topic(job.race_id))  # without Redis, the worker's announcement is lost
    report = job.report()
    if report.status == "waiting":
        wait = round(expected_wait(job).total_seconds())
        report = msgspec.structs.replace(report, wait_seconds=wait)
    return JsonResponse(msgspec.to_builtins(report))


def _accepted(job: Job) -> HttpResponse:
    answer = JobAnswer(url=reverse("analysis:job", args=[job.pk]))
    return JsonResponse(msgspec.to_builtins(answer), status=202)


def _refused(code: ErrorCode) -> HttpResponse:
    status = _HTTP_STATUS.get(code, _CONFLICT)
    # The header lets a page tell a full queue from a proxy's own 503.
    headers = {"Retry-After": _RETRY_SECONDS} if code == ErrorCode.UNAVAILABLE else None
    return JsonResponse(msgspec.to_builtins(JobAnswer(error=code)), status=status, headers=headers)
