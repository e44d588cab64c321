from datetime import date
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.dailies import attempts, days
from game.dailies.calendar import month_of, month_span
from game.leaderboards import profiles
from game.leaderboards.filters import DAILY, Filters, parse_day
from game.leaderboards.tables import utc_today
from game.leaderboards.templatetags.leaderboards import stopwatch
from game.leaderboards.views.controls import table_context
from game.play import starting
from game.play.models import Game
from game.play.phrases import suits_text

_RUNS = 8


@never_cache
@require_safe
def daily(request: HttpRequest, day: str | None = None) -> HttpResponse:
    shown, today = parse_day(day), utc_today()
    filters, viewer = Filters.parse(request.GET, DAILY), current_player(request)
    attempts.end_overdue()
    page = filters.read(filters.daily_table(shown), viewer)
    tried = attempts.made_by(viewer, *month_span(shown)) if viewer else ()
    by_day = {game.started_at.date(): game for game in tried if game.deal.suits == filters.suits}
    attempt, tally = by_day.get(shown), profiles.tally_of(viewer)
    secret = days.is_secret(shown, filters.suits)
    month = month_of(shown, today, by_day)
    context = {
        **table_context(request.path, filters, page),
        "day": shown,
        "is_today": shown == today,
        "now": timezone.now(),
        "closes_at": days.end_of(shown),
        "attempt": attempt,
        "secret": secret,
        "overtime": attempts.in_overtime(viewer) if viewer and shown == today else None,
        "streak": tally.streak_on(today),
        "best_streak": tally.best_daily_streak,
        "month": month,
        "earlier": month.earlier and _address(month.earlier, filters.suits),
        "later": month.later and _address(month.later, filters.suits),
    }
    if attempt and attempt.ended_at and not attempt.result.voided:
        context["to_share"] = _text_to_share(request, shown, attempt)
    return render(request, "leaderboards/daily.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    suits = Filters.parse(request.POST, DAILY).suits
    return redirect(attempts.attempt_today(ensure_player(request), suits))


@require_POST
def practise(request: HttpRequest, day: str) -> HttpResponse:
    shown, suits = parse_day(day), Filters.parse(request.POST, DAILY).suits
    if days.is_secret(shown, suits):
        return redirect(_address(shown, suits))
    player = ensure_player(request)
    deal = days.daily_for(shown, suits).deal
    if starting.begun_solos(player):
        # That page asks before it ends the game in progress.
        return redirect(f"{reverse('play:new')}?{urlencode({'seed': deal.seed, 'suits': suits})}")
    starting.start_practice(player, deal)
    return redirect("play:play")


def _address(day: date, suits: int) -> str:
    return f"{reverse('leaderboards:day', args=[day])}?suits={suits}"


def _text_to_share(request: HttpRequest, day: date, attempt: Game) -> str:
    """It names no card and no move, and links to the day rather than to the game."""
    result, suits = attempt.result, attempt.deal.suits
    details = [
        stopwatch(result.time_ms),
        ngettext("%(count)s move", "%(count)s moves", result.moves) % {"count": result.moves},
        gettext("Assisted") if result.assisted else gettext("Clean"),
    ]
    lines = [
        f"Spider · {date_format(day, 'j F Y')} · {suits_text(suits)}",
        "■" * result.runs + "□" * (_RUNS - result.runs),
        " · ".join(details),
        request.build_absolute_uri(_address(day, suits)),
    ]
    return "\n".join(lines)
