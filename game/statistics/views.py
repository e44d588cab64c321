from dataclasses import replace
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.guests import current_player
from game.accounts.zones import browser_zone
from game.dailies.calendar import month_of
from game.dailies.history import History, history_of
from game.leaderboards.filters import DAILY, Choices, Filters, parse_day
from game.leaderboards.views.controls import Control, control_of
from game.leaderboards.views.profile import history_or_404
from game.percentages import whole_percent
from game.play.phrases import suits_text
from game.statistics import achievements, figures, trends
from game.statistics.feats import Feats, feats_of
from game.statistics.news import achievement_title

# `suits` are those of the charts.
_CHOICES: Choices = {"games": tuple(figures.KINDS), "suits": ("latest", *DAILY["suits"])}


@never_cache
@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player, filters = current_player(request), Filters.parse(request.GET, _CHOICES)
    month = parse_day(asked) if (asked := request.GET.get("month")) else None
    kinds = figures.KINDS[filters.chosen["games"]]
    if player is None:
        return render(request, "statistics/empty.html")
    history = history_or_404(player, None, kinds)
    everything, dailies = figures.whole_games(player), history_of(player, browser_zone(request))
    achieved = _achievements(feats_of(player, everything, dailies))
    if not history.games and filters.chosen["games"] == "all":
        return render(request, "statistics/empty.html", achieved)
    games = [game for game in everything if game.ranked in kinds]
    won, ranked = sum(game.won for game in games), sum(game.ranked for game in games)
    context = {
        "filters": filters,
        "kinds": _kinds(request, filters),
        "played": len(games),
        "won": won,
        "win_rate": _percent(whole_percent(won, len(games))) if games else None,
        "ranked": ranked,
        "practice": len(games) - ranked,
        "records": figures.records_of(player, games, kinds),
        **_trends(request, filters, games),
        **_calendar(dailies, filters, month or dailies.today),
        **achieved,
        "history": history,
    }
    return render(request, "statistics/statistics.html", context)


@never_cache
@require_safe
def games(request: HttpRequest) -> HttpResponse:
    player, filters = current_player(request), Filters.parse(request.GET, _CHOICES)
    if player is None:
        return render(request, "statistics/empty.html")
    kinds = figures.KINDS[filters.chosen["games"]]
    history = history_or_404(player, request.GET.get("before"), kinds)
    context = {"filters": filters, "kinds": _kinds(request, filters), "history": history}
    return render(request, "statistics/games.html", context)


@never_cache
@require_safe
def earned(request: HttpRequest) -> HttpResponse:
    """The achievements that the game or puzzle named in `by` has earned the visitor."""
    found = []
    if player := current_player(request):
        feats = feats_of(player, figures.whole_games(player), history_of(player))
        found = achievements.earned_by(request.GET.get("by", ""), feats)
    answer = [{"title": achievement_title(one), "task": one.task} for one in found]
    return JsonResponse(answer, safe=False)


def _achievements(feats: Feats) -> dict[str, Any]:
    tracks = achievements.tracks_of(feats)
    every = achievements.every_achievement(tracks)
    return {
        "tracks": tracks,
        "achievements": every,
        "earned": [one for one in every if one.earned_by],
        "highest": [track.latest for group in tracks.values() for track in group if track.latest],
        "nearest": achievements.nearest(tracks),
    }


def _kinds(request: HttpRequest, filters: Filters) -> Control:
    labels = {
        "all": pgettext("games", "All"),
        "ranked": pgettext("games", "Ranked"),
        "practice": gettext("Practice"),
    }
    return control_of(request.path, filters, "games", gettext("Games"), labels)


def _trends(request: HttpRequest, filters: Filters, games: list[figures.Played]) -> dict[str, Any]:
    """The charts cover one number of suits, since a mix would only show what was played when."""
    if filters.chosen["suits"] == "latest":
        latest = games[-1].suits if games else 1
        filters = replace(filters, chosen={**filters.chosen, "suits": str(latest)})
    labels = {value: suits_text(int(value)) for value in DAILY["suits"]}
    suits = filters.suits
    charted = [game for game in games if game.suits == suits]
    return {
        "charted": control_of(request.path, filters, "suits", gettext("Suits"), labels),
        "win_trend": trends.win_rate(charted, _percent),
        "time_trend": trends.winning_time(charted),
    }


def _calendar(dailies: History, filters: Filters, day: date) -> dict[str, Any]:
    month = month_of(day, dailies)
    earlier, later = (
        other and f"?{filters.query(month=str(other))}#dailies"
        for other in (month.earlier, month.later)
    )
    shelf = {"dailies": dailies, "trophies": dailies.year_of_trophies(day)}
    return {"month": month, "earlier": earlier, "later": later, **shelf}


def _percent(percent: int) -> str:
    return gettext("%(percent)s%%") % {"percent": percent}
