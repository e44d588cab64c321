"""Positions that stand alone. The address holds all that is known of one, so nothing is stored."""

from contextlib import suppress
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts.guests import current_player, ensure_player
from game.accounts.throttles import within_limit
from game.analysis import evaluations
from game.analysis.models import Evaluation
from game.analysis.position_form import PositionForm, keys_for_cards
from game.analysis.variations import Subject
from game.analysis.views.answers import refused
from game.analysis.views.variations import variations_for
from game.engine.errors import Malformed
from game.engine.views import view
from game.engine.visible import VisiblePosition
from game.play.phrases import suits_text
from game.previews.preview import Preview, dotted
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import Question, StudyPage


@never_cache
@require_safe
def position_page(request: HttpRequest, text: str, kind: Question = "replay") -> HttpResponse:
    position = _position(text)
    variations = variations_for(request, Subject(position=str(position)))
    context = position_context(position, kind, variations=variations)
    return render(request, "analysis/position.html", context)


def position_context(position: VisiblePosition, kind: Question, **more: Any) -> dict[str, Any]:
    board = position.board()
    opening, subject = view(board, board.face_up()), {"position": str(position)}
    page = StudyPage(opening, [], kind=kind, suits=position.suits, subject=subject, **more)
    return {"position": position, "page": msgspec.to_builtins(page)}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lines(request: HttpRequest, text: str) -> HttpResponse:
    """POST asks for the position's best lines. Both methods give what has been found so far."""
    position = _position(text)
    evaluation: Evaluation | None = None
    if request.method == "POST":
        player = ensure_player(request)
        if not within_limit(request, "evaluate", player):
            return refused(ErrorCode.TOO_FAST)
        try:
            evaluation = evaluations.ask(player, position)
        except Refused as refusal:
            return refused(refusal.code)
    elif asker := current_player(request):
        evaluation = Evaluation.objects.filter(asker=asker, position=str(position)).first()
    if evaluation is None:
        return refused(ErrorCode.NOT_FOUND)
    return JsonResponse(msgspec.to_builtins(evaluations.report(evaluation)))


@never_cache
@require_safe
def set_up(request: HttpRequest) -> HttpResponse:
    """`from` fills the form with a position's text."""
    if "suits" in request.GET:
        form = PositionForm(request.GET)
        if form.is_valid():
            return redirect("analysis:position_analysis", str(form.draft))
    elif "from" in request.GET:
        form = PositionForm.showing(_position(request.GET["from"]))
    else:
        form = PositionForm()
    context = {"form": form, "keys": keys_for_cards()}
    return render(request, "analysis/set_up.html", context, status=400 if form.is_bound else 200)


@never_cache
@require_safe
def draft(request: HttpRequest) -> HttpResponse:
    """The table for the set-up form as it stands, however incomplete."""
    form = PositionForm(request.GET)
    form.is_valid()
    return JsonResponse(msgspec.to_builtins(form.draft_view()))


def position_preview(text: str) -> Preview | None:
    with suppress(Malformed):
        question, suits = gettext("What would you play here?"), VisiblePosition.parse(text).suits
        description = dotted("Spider Solitaire", suits_text(suits))
        return Preview(question, description, question, below=suits_text(suits))
    return None


def _position(text: str) -> VisiblePosition:
    try:
        return VisiblePosition.parse(text)
    except Malformed as fault:
        raise Http404(str(fault)) from None
