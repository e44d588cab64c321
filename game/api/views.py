from contextlib import suppress

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from django.urls import get_resolver

from game.accounts.models import account_or_404
from game.api import openapi, resources
from game.api.endpoint import endpoint
from game.api.openapi import Json, parameter
from game.clubs import deals
from game.clubs.access import club_for
from game.dailies import attempts, days
from game.engine import seeds
from game.leaderboards import filters, upkeep
from game.leaderboards.filters import Choices, Filters
from game.leaderboards.reading import Page
from game.leaderboards.tables import Leaderboard
from game.leaderboards.views.profile import history_or_404
from game.play import access, log, replays
from game.play.presenting import player_info
from game.protocol import api
from game.protocol.errors import Refused
from game.protocol.races import Phase
from game.races import matches
from game.races.access import race_for


def _table_query(choices: Choices) -> list[Json]:
    return [
        *(parameter(n, enum=v, default=v[0]) for n, v in choices.items() if n != "players"),
        parameter("page", type="integer", minimum=1, maximum=999_999_999, default=1),
        parameter("player", description="A name, whose row is given as `player_row`."),
    ]


@endpoint(*_table_query(filters.RANKED))
def ranked_table(request: HttpRequest) -> api.RankedPage:
    """A ranked table, 25 rows to a page."""
    chosen = _filters(request, filters.RANKED)
    return resources.table(api.RankedPage, chosen, _page(request, chosen, chosen.ranked_table()))


@endpoint(parameter("seed", required=True), *_table_query(filters.PRACTICE))
def practice_table(request: HttpRequest) -> api.PracticePage:
    """A seed's practice table. The answer gives the seed as it is stored."""
    chosen = _filters(request, filters.PRACTICE)
    try:
        seed = seeds.normalise(request.GET.get("seed", ""))
    except seeds.BadSeed as bad:
        raise BadRequest(bad.fault.value) from None
    page = _page(request, chosen, chosen.practice_table(seed))
    return resources.table(api.PracticePage, chosen, page, seed=seed)


@endpoint(*_table_query(filters.DAILY))
def daily_table(request: HttpRequest, day: str | None = None) -> api.DailyPage:
    """The daily's table: today's, or that of a `day` such as 2026-06-17."""
    shown, chosen = filters.parse_day(day), _filters(request, filters.DAILY)
    attempts.end_overdue()
    page = _page(request, chosen, chosen.daily_table(shown))
    daily = days.find(shown, chosen.suits)
    seed = daily.deal.seed if daily and not daily.deal.secret else None
    return resources.table(api.DailyPage, chosen, page, seed is None, day=shown, seed=seed)


@endpoint()
def player(request: HttpRequest, name: str) -> api.Profile:
    """An account's figures for each number of suits. A rating's history covers 100 races."""
    account = account_or_404(name)
    upkeep.catch_up()
    return resources.profile(account)


@endpoint(parameter("before", description="The last answer's `before`, until that is null."))
def player_games(request: HttpRequest, name: str) -> api.PastGames:
    """An account's finished games, latest first, up to 20 at a time."""
    games, more = history_or_404(account_or_404(name), request.GET.get("before"))
    shown = [resources.past_game(game) for game in games if not game.deal.secret]
    return api.PastGames(shown, before=games[-1].public_id if more else None)


@endpoint()
def game(request: HttpRequest, public_id: str) -> api.RecordedGame:
    """A finished game, with its record."""
    found = log.games().filter(public_id=public_id).first()
    if found is None or not access.may_know_deal(found):
        raise Http404("there is no such game, or it is not public yet")
    given = {"player": player_info(found.player, found.bot), "record": replays.record(found)}
    return resources.fill(api.RecordedGame, resources.past_game(found), **given)


@endpoint()
def race(request: HttpRequest, code: str) -> api.FinishedRace:
    """Any finished race whose code you know. Seats come by place, and tied racers share one."""
    with suppress(Refused):
        found = race_for(None, code)  # the API knows no sessions
        if found.phase is Phase.FINISHED:
            upkeep.catch_up()
            return resources.race(found)
    raise Http404("there is no such race, or it has not ended")


@endpoint()
def match(request: HttpRequest, code: str) -> api.Match:
    """Any match whose code you know, or that of one of its rounds. Standings come by place."""
    with suppress(Refused):
        return resources.match(matches.present_round(race_for(None, code)))
    raise Http404("there is no such match")


@endpoint()
def club(request: HttpRequest, code: str) -> api.Club:
    """Any club whose present code you know."""
    with suppress(Refused):
        found, _ = club_for(None, code)
        return resources.club(found, deals.on_visit(request, found))
    raise Http404("there is no such club")


@endpoint()
def description(request: HttpRequest) -> Json:
    """This document."""
    return openapi.document(get_resolver("game.api.urls").url_patterns)


@endpoint()
def unknown(request: HttpRequest) -> None:
    raise Http404("the API has no such address")


def _filters(request: HttpRequest, choices: Choices) -> Filters:
    return Filters.parse(request.GET, {**choices, "players": ("all",)})


def _page(request: HttpRequest, chosen: Filters, table: Leaderboard) -> Page:
    name = request.GET.get("player")
    return chosen.read(table, None if name is None else account_or_404(name))
