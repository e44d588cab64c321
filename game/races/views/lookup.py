"""From the code in an address to its race, or to a page that says what to do instead."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from game.play.access import viewer_of
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races.access import race_for
from game.races.formats.anytime import AnyTime
from game.races.formats.hosted import Hosted
from game.races.models import Race

_EXPLANATIONS = {
    ErrorCode.ROOM_FULL: _("This room is full. You can still watch."),
    ErrorCode.ALREADY_STARTED: _("This race has started. Watch it, then join the rematch."),
    ErrorCode.KICKED: _("The host has removed you from this room."),
    ErrorCode.NO_BOTS: _("Bot accounts are not allowed here."),
    ErrorCode.FORBIDDEN: _("Someone is still playing that deal, so it cannot be raced yet."),
    ErrorCode.NOT_FINISHED: _("The race is not over yet."),
    ErrorCode.NOT_SEATED: _("Only a racer can do that."),
    ErrorCode.HOST_ONLY: _("Only the host can do that."),
    ErrorCode.MATCH_OVER: _("It is too late: nothing is left to play here."),
    ErrorCode.TOO_MANY_ROOMS: format_lazy(
        _(
            "You have too many rooms open: the limit is {rooms} live rooms and {anytime} any-time"
            " races. Close or leave one of them first."
        ),
        rooms=Hosted.most_open,
        anytime=AnyTime.most_open,
    ),
}


def explanation(refusal: Refused) -> str:
    return str(_EXPLANATIONS.get(refusal.code, _("That is no longer possible.")))


def with_race(view: Callable[[HttpRequest, Race], HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view its race, up to date. A refusal leads back to the room, with the reason."""

    @wraps(view)
    def by_code(request: HttpRequest, code: str) -> HttpResponse:
        try:
            race = race_for(viewer_of(request), code)
        except Refused:
            return no_such_race(request, code)
        if race.phase is Phase.EXPIRED:
            if race.round > 1:
                return redirect(race.match)
            return render(request, "races/expired.html", status=410)
        try:
            return view(request, race)
        except Refused as refusal:
            messages.warning(request, explanation(refusal))
            return redirect(race)

    return by_code


def no_such_race(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "races/missing.html", {"typed": typed[:40]}, status=404)
