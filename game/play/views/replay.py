from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.play import access, log, replays
from game.play.access import game_for, viewer_of
from game.play.models import Game
from game.play.views.summary import summary
from game.protocol.pages import Coaching, Findings, Question, StudyPage


@never_cache
@require_safe
def replay_page(request: HttpRequest, public_id: str) -> HttpResponse:
    game, viewer = get_object_or_404(log.games(), public_id=public_id), viewer_of(request)
    if not access.may_replay(game, viewer):
        return render(request, "play/no_replay_yet.html", {"game": game}, status=403)
    return study_page(request, game, "replay")


def study_page(
    request: HttpRequest,
    game: Game,
    kind: Question,
    findings: Findings | None = None,
    coaching: Coaching | None = None,
) -> HttpResponse:
    """The one page of a finished game. `game.analysis` opens it on its questions."""
    context = study_context(request, game, kind, findings, coaching)
    return render(request, "play/replay.html", context)


def study_context(
    request: HttpRequest,
    game: Game,
    kind: Question = "replay",
    findings: Findings | None = None,
    coaching: Coaching | None = None,
) -> dict[str, Any]:
    recording = replays.recording(game, every_face=access.may_know_deal(game))
    viewer = viewer_of(request)
    page = StudyPage(
        **msgspec.structs.asdict(recording),
        kind=kind,
        findings=findings,
        coaching=coaching,
        yours=access.owns(game, viewer),
        given_up=game.outcome in (Game.Outcome.STOPPED, Game.Outcome.FORFEITED),
    )
    return {**summary(game, viewer), "page": msgspec.to_builtins(page)}


@never_cache
@require_safe
def replay_json(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, access.may_replay)
    return HttpResponse(replays.recording_json(game), content_type="application/json")


@require_safe
def record_json(request: HttpRequest, public_id: str) -> HttpResponse:
    game = game_for(request, public_id, lambda game, _: access.may_know_deal(game))
    response = HttpResponse(msgspec.json.encode(replays.record(game)), "application/json")
    response["Content-Disposition"] = f'attachment; filename="spider-{game.public_id}.json"'
    return response
