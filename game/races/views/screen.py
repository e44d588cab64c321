"""The big screen's page, and the field for its code. Its socket takes it from round to round."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.play.access import viewer_of
from game.protocol.errors import Refused
from game.protocol.pages import RoomPage
from game.protocol.races import Phase
from game.races import matches
from game.races.access import race_for
from game.races.room_view import RoomView, you_in
from game.races.rooms import read_room


@require_safe
@never_cache
def find(request: HttpRequest, code: str = "") -> HttpResponse:
    """For the addresses that people type into a television, with or without a code."""
    typed = code or request.GET.get("code", "").strip()
    if not typed:
        return render(request, "races/find_screen.html")
    try:
        return redirect("races:screen", race_for(viewer_of(request), typed).code)
    except Refused:
        return _ask_again(request, typed, status=404)


def _ask_again(request: HttpRequest, typed: str, *, status: int) -> HttpResponse:
    context = {"typed": typed[:40], "unknown": status == 404, "closed": status == 410}
    return render(request, "races/find_screen.html", context, status=status)


@require_safe
@never_cache
def show(request: HttpRequest, code: str) -> HttpResponse:
    try:
        race = race_for(viewer_of(request), code)
    except Refused:
        return _ask_again(request, code, status=404)
    facts = read_room(matches.latest_round(race).code)
    if facts is None or facts.race.phase is Phase.EXPIRED:
        return _ask_again(request, code, status=410)
    page = RoomPage(
        room=RoomView.of(facts, None).room(timezone.now()),
        you=you_in(facts, viewer_of(request), screen=True),
        speaker=None,
        csrf_token=get_token(request),
        invitation=facts.race.invitation_url,
        nickname=None,
        nickname_error=None,
    )
    return render(request, "races/screen.html", {"page": msgspec.to_builtins(page)})
