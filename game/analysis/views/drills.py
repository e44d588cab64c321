from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.analysis import drills, jobs
from game.analysis.models import Drill
from game.analysis.views.answers import accepted, refused
from game.analysis.views.positions import position_context
from game.engine.errors import Illegal
from game.engine.visible import VisiblePosition, play_known
from game.play.access import viewer_of
from game.play.forms import PlaysField
from game.protocol.errors import ErrorCode, Refused


@never_cache
@require_safe
def next_drill(request: HttpRequest) -> HttpResponse:
    upcoming = list(drills.to_learn(viewer_of(request) or 0))
    if upcoming and upcoming[0].due_at and upcoming[0].due_at <= timezone.now():
        return redirect(upcoming[0])
    return render(request, "analysis/no_drill.html", {"upcoming": upcoming})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def drill_page(request: HttpRequest, drill_pk: int) -> HttpResponse:
    """POST asks for a verdict on `line`. An empty line asks for the answer, which is a miss."""
    theirs = Drill.objects.filter(player=viewer_of(request) or 0).select_related("game")
    drill = get_object_or_404(theirs, pk=drill_pk)
    position = VisiblePosition.parse(drill.position)
    if request.method != "POST":
        context = position_context(position, "drill") | {"drill": drill}
        return render(request, "analysis/drill.html", context)
    board = position.board()
    try:
        line = PlaysField().clean(request.POST.get("line"))
        play_known(board, line, board.face_up())
        if line and not drills.shows_a_card(board, line):
            return refused(ErrorCode.MALFORMED)
        return accepted(jobs.ask_for_verdict(drill, line))
    except (forms.ValidationError, Illegal):
        return refused(ErrorCode.MALFORMED)
    except Refused as refusal:
        return refused(refusal.code)
