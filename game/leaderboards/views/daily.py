from collections.abc import Callable
from datetime import date
from functools import wraps
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.accounts import zones
from game.accounts.guests import current_player, ensure_player
from game.dailies import attempts, days
from game.dailies.calendar import month_of
from game.dailies.history import History, history_of
from game.dailies.sharing import result_to_paste
from game.engine import views
from game.engine.board import OPENING_FACE_DOWN
from game.leaderboards.filters import DAILY, Choices, Filters, parse_day
from game.leaderboards.views.controls import table_context
from game.play.models import Game
from game.preferences.dates import date_text

_YES, _NO = ("on", "true", "1"), ("", "off", "false", "0")


@never_cache
@require_safe
def daily(request: HttpRequest, day: str | None = None) -> HttpResponse:
    attempts.end_overdue()
    viewer = current_player(request)
    history = history_of(viewer, zones.browser_zone(request))
    shown = parse_day(day) if day else history.today
    filters = Filters.parse(request.GET, _usual_suits_first(history, shown))
    found = days.find(shown, filters.suits)
    page = filters.read(filters.daily_table(found), viewer)
    tried = any((one.day, one.suits) == (shown, filters.suits) for one in history.tries)
    tries = attempts.tries_at(viewer.pk, found.deal_id) if viewer and found and tried else []
    month = month_of(shown, history)
    context = {
        **table_context(request.path, filters, page),
        **_progress(request, shown, tries, history),
        "day": shown,
        "date": date_text(shown),
        "dailies": history,
        "date_is_won": shown in history.days_won,
        "secret": found is None or found.deal.secret,
        "overtime": history.try_in_overtime if shown == history.today else None,
        "month": month,
        "earlier": month.earlier and _address(month.earlier, filters.suits),
        "later": month.later and _address(month.later, filters.suits),
    }
    return render(request, "leaderboards/daily.html", context)


def _explaining_bad_input(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Only a program can send a bad field here, and the site's 400 page would not say which."""

    @wraps(view)
    def explaining(request: HttpRequest, **route: str) -> HttpResponse:
        try:
            return view(request, **route)
        except BadRequest as fault:
            return HttpResponseBadRequest(str(fault), content_type="text/plain")

    return explaining


@require_POST
@_explaining_bad_input
def play(request: HttpRequest) -> HttpResponse:
    suits, zone = Filters.parse(request.POST, DAILY).suits, _zone(request)
    again = request.POST.get("again", "").lower()
    if again not in (*_YES, *_NO):
        raise BadRequest("again must be true or false")
    player = ensure_player(request)
    return redirect(attempts.attempt_today(player, suits, zone, again=again in _YES))


@require_POST
@_explaining_bad_input
def practise(request: HttpRequest, day: str) -> HttpResponse:
    shown, suits, zone = parse_day(day), Filters.parse(request.POST, DAILY).suits, _zone(request)
    abandon = request.POST.get("abandon", "")
    game = attempts.later_try(ensure_player(request), shown, suits, zone, abandon)
    return redirect(game or _address(shown, suits))


def _zone(request: HttpRequest) -> ZoneInfo:
    given = zones.given_zone(request.POST.get("zone") or None)
    return given or zones.browser_zone(request) or zones.UTC_ZONE


def _usual_suits_first(history: History, day: date) -> Choices:
    """The page opens on the suits of the player's latest try at that date, or else at any."""
    tries = [one for one in history.tries if one.day == day] or history.tries
    usual = [str(one.suits) for one in tries[-1:]]
    return {**DAILY, "suits": tuple(dict.fromkeys([*usual, *DAILY["suits"]]))}


def _progress(
    request: HttpRequest, day: date, tries: list[Game], history: History
) -> dict[str, Any]:
    """How far the player is with one deal. Its story ends at their first win."""
    if not tries:
        return {"faces": [None] * len(OPENING_FACE_DOWN)}
    opening = tries[0].opening()
    faces = views.view(opening, opening.face_up()).faces
    story: list[Game] = []
    for game in tries:
        if game.ended_at and not game.result.voided and not (story and story[-1].result.won):
            story.append(game)
    # A player has several if they also played as a guest. At most one is on the table.
    first_tries = [game for game in tries if game.rules.tables == "daily"]
    link = request.build_absolute_uri(_address(day, tries[0].deal.suits))
    return {
        "faces": [faces[column[-1]] for column in opening.columns],
        "tries": tries,
        "attempt": max(first_tries, key=attrgetter("ranked"), default=None),
        "under_way": next((game for game in reversed(tries) if game.ended_at is None), None),
        "latest": story[-1] if story else None,
        "to_share": result_to_paste(day, story, history, link) if story else None,
    }


def _address(day: date, suits: int) -> str:
    return f"{reverse('leaderboards:day', args=[day])}?suits={suits}"
