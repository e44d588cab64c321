from collections.abc import Collection

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.accounts.guests import current_player
from game.accounts.models import User, account_or_404
from game.leaderboards import profiles, rivals, upkeep
from game.leaderboards.history import History, history_of
from game.leaderboards.views.chart import chart_of
from game.play.models import Game


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    person, viewer = account_or_404(name), current_player(request)
    upkeep.catch_up()
    found = profiles.profile_of(person)
    context = {
        "person": person,
        "yours": person == viewer,
        "profile": found,
        "charts": [
            (record, chart_of([value for _, value in record.rating.history]))
            for record in found.records
            if record.rating
        ],
        "history": history_of(person),
        "rivals": rivals.recent_rivals(person),
        "against_you": viewer and viewer != person and rivals.head_to_head(viewer, person),
    }
    return render(request, "leaderboards/profile.html", context)


@require_safe
def games(request: HttpRequest, name: str) -> HttpResponse:
    person = account_or_404(name)
    context = {
        "person": person,
        "yours": person == request.user,
        "history": history_or_404(person, request.GET.get("before")),
    }
    return render(request, "leaderboards/games.html", context)


def history_or_404(
    player: User, before: str | None, ranked: Collection[bool] = (True, False)
) -> History:
    upkeep.catch_up()
    try:
        return history_of(player, before, ranked)
    except Game.DoesNotExist:
        raise Http404("that player has no such finished game") from None
