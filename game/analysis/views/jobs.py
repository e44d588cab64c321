from uuid import UUID

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.analysis import accuracies, jobs
from game.analysis.models import Job
from game.analysis.views.answers import accepted, refused
from game.analysis.views.games import report_on
from game.analysis.waits import expected_wait
from game.changes import announce, race_topic
from game.play import access
from game.play.cast import BOTS, FOR_LEVEL, Bot
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import JobAnswer
from game.races.access import race_for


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
        return refused(refusal.code)
    return JsonResponse(msgspec.to_builtins(JobAnswer(url=request.path)), status=202)


@require_POST
def add_bot(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    try:
        race = race_for(player.pk if player else None, code)
        if player is None:
            return refused(ErrorCode.FORBIDDEN)
        return accepted(jobs.ask_for_bot(player, race, _chosen_bot(request)))
    except Refused as refusal:
        return refused(refusal.code)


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
        return refused(ErrorCode.NOT_FOUND)
    if job.race_id and job.status == Job.Status.DONE:
        announce(race_topic(job.race_id))  # without Redis, the worker's announcement is lost
    report = report_on(job)
    if report.status == "waiting":
        wait = round(expected_wait(job).total_seconds())
        report = msgspec.structs.replace(report, wait_seconds=wait)
    return JsonResponse(msgspec.to_builtins(report))
