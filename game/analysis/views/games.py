"""The one page of a finished game: its replay, the coach and the analysis board."""

from typing import Any, cast

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts.guests import current_player, ensure_player
from game.analysis import jobs
from game.analysis.models import Job
from game.analysis.teaching import CoachedGame
from game.analysis.variations import Subject
from game.analysis.views.answers import accepted, refused
from game.analysis.views.variations import variations_for
from game.play import access, log, long_work, replays
from game.play.models import Game
from game.play.views.summary import summary
from game.protocol.errors import Refused
from game.protocol.pages import Findings, JobReport, Question, StudyPage


@never_cache
@require_safe
def replay(request: HttpRequest, public_id: str, kind: Question = "replay") -> HttpResponse:
    game = get_object_or_404(log.games(), public_id=public_id)
    if not access.may_replay(game, access.viewer_of(request)):
        return render(request, "play/no_replay_yet.html", {"game": game}, status=403)
    return render(request, "analysis/game.html", study_context(request, game, kind))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def study(request: HttpRequest, public_id: str, kind: Job.Kind) -> HttpResponse:
    """A game's coach, review or solution page. Only a POST starts a job, so crawlers cannot."""
    game = get_object_or_404(log.games(), public_id=public_id)
    if request.method == "POST":
        try:
            return accepted(jobs.ask_for_study(ensure_player(request), game, kind))
        except Refused as refusal:
            return refused(refusal.code)
    if not jobs.may_study(game, access.viewer_of(request), kind):
        return render(request, "analysis/still_secret.html", {"game": game}, status=403)
    context = study_context(request, game, cast(Question, kind.value), **_answers(game, kind))
    return render(request, "analysis/game.html", context)


def _answers(game: Game, kind: Job.Kind) -> dict[str, Any]:
    """Those that are ready, as fields of the page."""
    if kind == Job.Kind.SOLUTION and game.deal.solution and not game.position:
        return {"findings": Findings(game.deal.solution)}
    if job := jobs.study_of(game, kind):
        job.game = game
        report = report_on(job)
        teaching = report.teaching or None
        return {"findings": report.findings, "coaching": report.coaching, "teaching": teaching}
    return {}


def report_on(job: Job) -> JobReport:
    """Lessons are worked out when they are read, so the oldest report has them too."""
    report = job.report()
    if not (report.coaching and job.game):
        return report
    with long_work.reading(job.game):
        teaching = CoachedGame(job.game, report.coaching).teaching()
    return msgspec.structs.replace(report, teaching=teaching)


def study_context(
    request: HttpRequest, game: Game, kind: Question = "replay", **answers: Any
) -> dict[str, Any]:
    viewer = current_player(request)
    context = summary(game, viewer.pk if viewer else None)
    recording = replays.recording(game, every_face=bool(context["deal_known"]))
    page = StudyPage(
        **msgspec.structs.asdict(recording),
        **answers,
        kind=kind,
        suits=game.deal.suit_count,
        subject={"game": game.public_id},
        deal_known=bool(context["deal_known"]),
        variations=variations_for(request, Subject(game)),
        yours=bool(context["yours"]),
        given_up=game.given_up,
    )
    return context | {"page": msgspec.to_builtins(page)}
