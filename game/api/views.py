"""What the API gives for a GET."""

from contextlib import suppress
from typing import cast

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from django.urls import get_resolver

from game.accounts import zones
from game.accounts.models import User, account_or_404
from game.api import openapi, resources
from game.api.callers import Reader
from game.api.endpoint import get
from game.api.openapi import Json, parameter
from game.arenas.access import arena_for
from game.clubs import deals
from game.clubs.access import club_for
from game.dailies import attempts, days
from game.engine import seeds
from game.leaderboards import filters, upkeep
from game.leaderboards.filters import Choices, Filters
from game.leaderboards.history import history_or_404
from game.leaderboards.reading import Page
from game.leaderboards.tables import Leaderboard
from game.play import access, log, replays
from game.play.presenting import player_info
from game.protocol import api
from game.protocol.errors import Refused
from game.protocol.races import Phase
from game.races import listing, matches
from game.races.access import race_for

RACES_PAGE_SIZE = 50
_BEFORE = parameter("before", description="The last answer's `before`, until that is null.")
_ZONE = parameter("zone", description="Whose date is today's, such as Europe/Paris.", default="UTC")


def _offered(choices: Choices) -> Choices:
    """The same filters as the site's pages, except `players=following`."""
    players = choices.get("players", ("all",))
    return {**choices, "players": tuple(one for one in players if one != "following")}


def _table_query(choices: Choices) -> list[Json]:
    return [
        *(parameter(n, enum=v, default=v[0]) for n, v in _offered(choices).items()),
        parameter("page", type="integer", minimum=1, maximum=999_999_999, default=1),
        parameter("player", description="A name, whose row is given as `player_row`."),
    ]


@get(needs_token=True)
def me(request: HttpRequest) -> api.Me:
    """Whose token this is."""
    account = cast(User, request.user)
    return api.Me(account.username, account.is_bot)


@get(*_table_query(filters.RANKED))
def ranked_table(request: HttpRequest) -> api.RankedPage:
    """A ranked table, 25 rows to a page."""
    reader, chosen = Reader.of(request), _filters(request, filters.RANKED)
    page = _page(request, chosen, chosen.ranked_table())
    return resources.table(reader, api.RankedPage, chosen, page)


@get(parameter("seed", required=True), *_table_query(filters.PRACTICE))
def practice_table(request: HttpRequest) -> api.PracticePage:
    """A seed's practice table. The answer gives the seed as it is stored."""
    reader, chosen = Reader.of(request), _filters(request, filters.PRACTICE)
    try:
        seed = seeds.normalise(request.GET.get("seed", ""))
    except seeds.BadSeed as bad:
        raise BadRequest(bad.fault.value) from None
    page = _page(request, chosen, chosen.practice_table(seed))
    return resources.table(reader, api.PracticePage, chosen, page, seed=seed)


@get(_ZONE, *_table_query(filters.DAILY))
def daily_table(request: HttpRequest, day: str | None = None) -> api.DailyPage:
    """The daily's table: today's, or that of a `day` such as 2026-06-17."""
    zone = zones.given_zone(request.GET.get("zone")) or zones.UTC_ZONE
    shown = filters.parse_day(day) if day else days.today_in(zone)
    chosen = _filters(request, filters.DAILY)
    attempts.end_overdue()
    reader = Reader.of(request)
    daily = days.find(shown, chosen.suits)
    page = _page(request, chosen, chosen.daily_table(daily))
    seed = daily.deal.seed if daily and not daily.deal.secret else None
    return resources.table(reader, api.DailyPage, chosen, page, seed is None, day=shown, seed=seed)


@get()
def player(request: HttpRequest, name: str) -> api.Profile:
    """An account's figures for each number of suits. A rating's history covers 100 races."""
    account = account_or_404(name)
    upkeep.catch_up()
    return resources.profile(Reader.of(request), account)


@get(_BEFORE)
def player_games(request: HttpRequest, name: str) -> api.PastGames:
    """An account's finished games, latest first, up to 20 at a time."""
    reader = Reader.of(request)
    games, more = history_or_404(account_or_404(name), request.GET.get("before"))
    shown = [resources.past_game(reader, game) for game in games if not game.deal.secret]
    return api.PastGames(shown, before=shown[-1].id if more and shown else None)


@get()
def game(request: HttpRequest, public_id: str) -> api.RecordedGame:
    """A finished game, with its record."""
    reader = Reader.of(request)
    found = log.games().filter(public_id=public_id).first()
    if found is None or not access.may_know_deal(found):
        raise Http404("there is no such game, or it is not public yet")
    given = {"player": player_info(found.player, found.bot), "record": replays.record(found)}
    return resources.fill(api.RecordedGame, resources.past_game(reader, found), **given)


@get(_BEFORE)
def races(request: HttpRequest) -> api.ListedRaces:
    """The public races that are open or under way, newest first, up to 50 at a time."""
    listed = listing.unfinished_public_races()
    if (before := request.GET.get("before")) is not None:
        listed = listed.filter(pk__lt=race_for(None, before).pk)
    found = list(listed[: RACES_PAGE_SIZE + 1])
    shown = [resources.listed_race(one) for one in found[:RACES_PAGE_SIZE]]
    return api.ListedRaces(shown, before=shown[-1].code if len(found) > len(shown) else None)


@get()
def race(request: HttpRequest, code: str) -> api.FinishedRace:
    """Any finished race whose code you know. Seats come by place, and tied racers share one."""
    with suppress(Refused):
        found = race_for(None, code)  # a club's deal is for its own pages
        if found.phase is Phase.FINISHED:
            upkeep.catch_up()
            return resources.race(Reader.of(request), found)
    raise Http404("there is no such race, or it has not ended")


@get()
def match(request: HttpRequest, code: str) -> api.Match:
    """Any match whose code you know, or that of one of its rounds. Standings come by place."""
    with suppress(Refused):
        return resources.match(matches.present_round(race_for(None, code)))
    raise Http404("there is no such match")


@get()
def arena(request: HttpRequest, code: str) -> api.Arena:
    """Any arena whose code you know. A club's needs a member's session or token."""
    with suppress(Refused):
        return resources.arena(arena_for(access.viewer_of(request), code))
    raise Http404("there is no such arena")


@get()
def club(request: HttpRequest, code: str) -> api.Club:
    """Any club whose present code you know."""
    with suppress(Refused):
        found, _ = club_for(None, code)
        return resources.club(found, deals.on_visit(request, found))
    raise Http404("there is no such club")


@get()
def description(request: HttpRequest) -> Json:
    """This document."""
    return openapi.document(get_resolver("game.api.urls").url_patterns)


@get()
def unknown(request: HttpRequest) -> None:
    raise Http404("the API has no such address")


def _filters(request: HttpRequest, choices: Choices) -> Filters:
    return Filters.parse(request.GET, _offered(choices))


def _page(request: HttpRequest, chosen: Filters, table: Leaderboard) -> Page:
    name = request.GET.get("player")
    return chosen.read(table, None if name is None else account_or_404(name))
