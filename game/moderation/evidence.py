"""The page where a moderator sees a game's replay and its screening, and clears or voids it."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.analysis.views.games import study_context
from game.holds import checking
from game.holds.models import Screening
from game.holds.permissions import may_review_holds
from game.moderation import voids_and_bans
from game.moderation.models import Report
from game.play import access, log
from game.play.models import Game, Result
from game.screening.foreknowledge import THRESHOLD

_DECISIONS = {"clear": "Cleared.", "void": "Voided."}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def evidence_page(request: HttpRequest, public_id: str) -> HttpResponse:
    if not may_review_holds(request.user):
        raise Http404("only moderators have this page")
    finished = log.games().select_related("result").filter(ended_at__isnull=False)
    game = get_object_or_404(finished, public_id=public_id)
    checking.screen_now(game.result)
    if request.method == "POST":
        return _decide(request, game)
    context = _findings(game)
    # A moderator may play the same deal, so they wait for its replay like anyone else.
    if not access.may_replay(game, access.viewer_of(request)):
        return render(request, "moderation/evidence_alone.html", context)
    return render(request, "moderation/evidence.html", study_context(request, game) | context)


def _findings(game: Game) -> dict[str, Any]:
    screened = Screening.objects.filter(evidence__isnull=False)
    screening = screened.filter(pk=game.pk).first()
    together = screened.filter(pk__in=screening.stretch if screening else ())
    return {
        "game": game,
        "screening": screening,
        "stretch": together.select_related("result__game").order_by("result__game__started_at"),
        "threshold": THRESHOLD,
        "held_count": _players_held_results(game).count(),
        "reports": Report.objects.filter(game=game).exclude(text=""),
    }


def _players_held_results(game: Game) -> QuerySet[Result]:
    held = Result.objects.filter(held=True, game__player=game.player_id or 0)
    return held.select_related("game")


def _decide(request: HttpRequest, game: Game) -> HttpResponse:
    decision, _, scope = request.POST.get("decision", "").partition(" ")
    if decision not in _DECISIONS or scope not in ("", "all"):
        return HttpResponseBadRequest("decision is clear or void", content_type="text/plain")
    results = list(_players_held_results(game)) if scope else [game.result]
    for result in results:
        admin.site.get_model_admin(Result).log_change(request, result, _DECISIONS[decision])
        voids_and_bans.set_voided(result, decision == "void")
    Report.objects.filter(game__result__in=results).delete()
    messages.success(request, gettext("Done. Rows changed: %(count)s.") % {"count": len(results)})
    return redirect("admin:holds_screening_changelist")
