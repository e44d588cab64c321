"""A player's profile, which shows its owner more than it shows others.

A guest has no public address, so `/stats/` is the profile of whoever opens it.
"""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.guests import current_player
from game.accounts.models import User, account_or_404
from game.accounts.zones import browser_zone
from game.dailies.calendar import month_of
from game.dailies.history import history_of
from game.leaderboards import rivals
from game.leaderboards.filters import DAILY, Choices, Filters, parse_day
from game.leaderboards.history import history_or_404
from game.leaderboards.profiles import Record, ranked_records
from game.leaderboards.views.controls import control_of
from game.play.phrases import suits_text
from game.statistics import achievements, coached, figures, trends
from game.statistics.feats import Feats, feats_of
from game.statistics.news import achievement_title

# `suits` are those of the charts.
_CHOICES: Choices = {"games": tuple(figures.KINDS), "suits": ("latest", *DAILY["suits"])}
_LATEST_GAMES = 8


@never_cache
@require_safe
def profile(request: HttpRequest, name: str | None = None) -> HttpResponse:
    viewer, filters = current_player(request), Filters.parse(request.GET, _CHOICES)
    person = account_or_404(name) if name else viewer
    if person is None:
        return render(request, "statistics/nobody.html")
    context = _games_of(request, person, filters, before=None)
    context["history"] = context["history"].first(_LATEST_GAMES)
    if context["yours"]:
        context |= _for_owner(request, person, filters)
    else:
        context |= _for_others(request, person, filters)
        context["against_you"] = viewer and rivals.head_to_head(viewer, person)
    context["records"] = [record for record in context["records"] if not record.is_empty]
    context["rivals"] = rivals.recent_rivals(person)
    return render(request, "statistics/profile.html", context)


@never_cache
@require_safe
def games(request: HttpRequest, name: str | None = None) -> HttpResponse:
    filters = Filters.parse(request.GET, _CHOICES)
    person = account_or_404(name) if name else current_player(request)
    if person is None:
        return render(request, "statistics/nobody.html")
    context = _games_of(request, person, filters, request.GET.get("before"))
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


def _games_of(
    request: HttpRequest, person: User, filters: Filters, before: str | None
) -> dict[str, Any]:
    kind = filters.chosen["games"]
    labels = {
        "all": gettext("All games"),
        "strict": gettext("Strict games"),
        "ranked": gettext("Without practice"),
        "practice": gettext("Practice"),
    }
    return {
        "person": person,
        "yours": person == current_player(request),
        "address": "/stats/" if person.is_guest else person.get_absolute_url(),
        "history": history_or_404(person, before, figures.KINDS[kind]),
        "filters": filters,
        "rare_controls": [control_of(request.path, filters, "games", gettext("Games"), labels)],
        "narrowed_to": [labels[kind]] if filters.narrows("games") else [],
    }


def _for_others(request: HttpRequest, person: User, filters: Filters) -> dict[str, Any]:
    """Only what counts on the leaderboards, and the trophies earned."""
    records, dailies = ranked_records(person), history_of(person)
    return {
        "records": records,
        "dailies": dailies,
        "trophies": [trophy for trophy in dailies.trophies if trophy.metal],
        **_trends(request, filters, records, [], []),
    }


def _for_owner(request: HttpRequest, owner: User, filters: Filters) -> dict[str, Any]:
    everything, dailies = figures.whole_games(owner), history_of(owner, browser_zone(request))
    only = figures.KINDS[filters.chosen["games"]]
    records = figures.records_of(owner, everything, only)
    reports = coached.reports_of(owner.pk)
    asked = request.GET.get("month")
    month = month_of(parse_day(asked) if asked else dailies.today, dailies)
    return {
        "records": records,
        "has_several_kinds": figures.count_kinds(everything) > 1,
        "dailies": dailies,
        "month": month,
        "trophies": [one for one in dailies.trophies if one.metal and one != month.trophy],
        "coached": coached.summary_of(reports),
        **_trends(request, filters, records, figures.selected(everything, only), reports),
        **_achievements(feats_of(owner, everything, dailies)),
    }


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


def _trends(
    request: HttpRequest,
    filters: Filters,
    records: list[Record],
    played: Sequence[figures.Played],
    reports: Sequence[coached.Report],
) -> dict[str, Any]:
    """The charts of the suits asked for if they have any, or else of the latest that have."""
    charted = {}
    for record in records:
        with_suits = [game for game in played if game.suits == record.suits]
        accuracies = [report.accuracy for report in reports if report.suits == record.suits]
        if found := trends.trends_of(with_suits, record.rating, accuracies):
            charted[str(record.suits)] = found
    if not charted:
        return {"trends": []}
    wanted = (filters.chosen["suits"], *(str(game.suits) for game in reversed(played)), *charted)
    shown = next(suits for suits in wanted if suits in charted)
    filters = filters.but(suits=shown)
    labels = {suits: suits_text(int(suits)) for suits in charted}
    control = control_of(request.path, filters, "suits", gettext("Suits"), labels)
    return {"trends": charted[shown], "charted": control}
