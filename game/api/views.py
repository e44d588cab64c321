from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest

from game.api import resources
from game.api.endpoint import endpoint
from game.api.resources import Json
from game.dailies import attempts, days
from game.engine import seeds
from game.leaderboards import filters, profiles, upkeep
from game.leaderboards.filters import Choices, Filters
from game.leaderboards.reading import Page
from game.leaderboards.tables import Leaderboard
from game.leaderboards.views.profile import account_or_404, history_or_404
from game.play import access, log, replays
from game.races import lifecycle
from game.races.codes import tidy_code
from game.races.models import Race


@endpoint
def ranked_table(request: HttpRequest) -> Json:
    chosen = _filters(request, filters.RANKED)
    return resources.table(chosen, _page(request, chosen, chosen.ranked_table()))


@endpoint
def practice_table(request: HttpRequest) -> Json:
    chosen = _filters(request, filters.PRACTICE)
    try:
        seed = seeds.normalise(request.GET.get("seed", ""))
    except seeds.BadSeed as bad:
        raise BadRequest(bad.fault.value) from None
    page = _page(request, chosen, chosen.practice_table(seed))
    return {"seed": seed, **resources.table(chosen, page)}


@endpoint
def daily_table(request: HttpRequest, day: str | None = None) -> Json:
    shown, chosen = filters.parse_day(day), _filters(request, filters.DAILY)
    attempts.end_overdue()
    page = _page(request, chosen, chosen.daily_table(shown))
    daily = days.find(shown, chosen.suits)
    seed = daily.deal.seed if daily and not daily.deal.secret else None
    return {"day": shown, "seed": seed, **resources.table(chosen, page, seed is None)}


@endpoint
def player(request: HttpRequest, name: str) -> Json:
    account = account_or_404(name)
    upkeep.catch_up()
    return resources.profile(account, profiles.profile_of(account))


@endpoint
def player_games(request: HttpRequest, name: str) -> Json:
    games, more = history_or_404(account_or_404(name), request.GET.get("before"))
    return {
        "games": [resources.past_game(game) for game in games if not game.deal.secret],
        "before": games[-1].public_id if more else None,
    }


@endpoint
def game(request: HttpRequest, public_id: str) -> Json:
    found = log.games().filter(public_id=public_id).first()
    if found is None or not access.may_know_deal(found):
        raise Http404("there is no such game, or it is not public yet")
    player = resources.player(found.player, found.bot)
    return {**resources.past_game(found), "player": player, "record": replays.record(found)}


@endpoint
def race(request: HttpRequest, code: str) -> Json:
    started = Race.objects.filter(code=tidy_code(code), starts_at__isnull=False)
    found = started.select_related("deal").first()
    if found and lifecycle.finish_if_overdue(found):
        found.refresh_from_db()
    if found is None or found.ended_at is None:
        raise Http404("there is no such race, or it has not ended")
    upkeep.catch_up()
    return resources.race(found)


@endpoint
def unknown(request: HttpRequest) -> Json:
    raise Http404("the API has no such address")


def _filters(request: HttpRequest, choices: Choices) -> Filters:
    return Filters.parse(request.GET, {**choices, "players": ("all",)})


def _page(request: HttpRequest, chosen: Filters, table: Leaderboard) -> Page:
    name = request.GET.get("player")
    return chosen.read(table, None if name is None else account_or_404(name))
