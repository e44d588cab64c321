from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.accounts.guests import current_player
from game.accounts.models import User
from game.engine import seeds
from game.internals.prepared import prepared
from game.leaderboards import reading, upkeep
from game.leaderboards.filters import PRACTICE, RANKED, Filters
from game.leaderboards.tables import Games, Metric
from game.leaderboards.views.controls import ranked_context, table_context
from game.play.forms import suggest_seed
from game.play.models import Deal, Game

_GAMES_SEARCHED = 50
_SEEDS_OFFERED = 6


@require_safe
def ranked(request: HttpRequest) -> HttpResponse:
    filters, viewer = Filters.parse(request.GET, RANKED), current_player(request)
    tab_chosen = "games" in request.GET
    upkeep.catch_up()
    strict = filters.but(games=Games.STRICT)
    is_rating = filters.chosen["by"] == Metric.RATING
    if not (tab_chosen or is_rating) and reading.has_rows(strict.ranked_table()):
        filters = strict
    page = filters.read_as_stored(filters.ranked_table(), viewer)
    context = ranked_context(request.path, filters, page, tab_chosen=tab_chosen)
    return render(request, "leaderboards/ranked.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    filters, viewer = Filters.parse(request.GET, PRACTICE), current_player(request)
    typed = request.GET.get("seed")
    try:
        seed = seeds.normalise(typed or "")
    except seeds.BadSeed:
        context = {"filters": filters, "practised": _practised(viewer)}
        if typed is None:
            return render(request, "leaderboards/find_seed.html", context)
        error = gettext("A deal’s name has 1 to 100 characters, or is pysol: and a number.")
        failure = {**context, "error": error, "seed": typed.replace("\0", "")}
        return render(request, "leaderboards/find_seed.html", failure, status=400)
    suggest_seed(request, seed, filters.suits)
    page = filters.read(filters.practice_table(seed), viewer)
    context = table_context(request.path, filters, page, seed=seed) | {"seed": seed}
    return render(request, "leaderboards/practice.html", context)


def _practised(viewer: User | None) -> list[Deal]:
    """The deals of the viewer's latest practice games."""
    if viewer is None:
        return []
    keys = [deal for deal, ranked in _latest_games(viewer.pk) if not ranked]
    deals = Deal.objects.defer("solution").in_bulk(keys) if keys else {}
    return [deals[pk] for pk in dict.fromkeys(keys) if not deals[pk].secret][:_SEEDS_OFFERED]


@prepared
def _latest_games(player: int) -> QuerySet[Game, tuple[int, bool]]:
    latest = Game.objects.filter(player=player).order_by("-started_at")
    return latest.values_list("deal", "ranked")[:_GAMES_SEARCHED]
