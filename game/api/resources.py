"""The API's answers, filled from the models. Only what a struct names is read, so nothing leaks."""

from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from django.db.models import F
from msgspec import UNSET, Struct

from game.accounts.models import User
from game.api.callers import Reader
from game.arenas.entrant_rows import entrants_of
from game.arenas.models import Arena
from game.clubs import seasons
from game.clubs.models import Club, ClubDeal
from game.leaderboards import profiles
from game.leaderboards.filters import Filters
from game.leaderboards.reading import Page, Row
from game.play.models import Game
from game.play.presenting import player_info
from game.protocol import api
from game.protocol.arenas import ArenaStanding
from game.races import matches, points
from game.races.models import Race, Seat
from game.races.placing import seats_of
from game.races.rooms import match_info, racer_info

Answer = TypeVar("Answer", bound=Struct)


def fill(kind: type[Answer], *sources: object, **given: object) -> Answer:
    """Each field not in `given` is copied from the first source that has such an attribute."""
    for name in set(kind.__struct_fields__) - set(given):
        given[name] = getattr(next(each for each in sources if hasattr(each, name)), name)
    return kind(**given)


def game(reader: Reader, played: Game, secret: bool = False) -> api.FinishedGame:
    public_id = None if secret else played.public_id
    clean = not played.result.assisted
    held = played.result.held if reader.may_know_if_held(played) else UNSET
    return fill(api.FinishedGame, played.result, played, id=public_id, clean=clean, held=held)


def past_game(reader: Reader, played: Game) -> api.PastGame:
    """An unlisted race's code opens its room, so it is never given out."""
    entry = None
    if seat := getattr(played, "seat", None):
        code = seat.race.code if seat.race.public else None
        entry = api.RaceEntry(code, seat.race.rated, seat.place, _rating_change(seat))
    return fill(api.PastGame, game(reader, played), suits=played.deal.suits, race=entry)


def table(
    reader: Reader,
    kind: type[Answer],
    filters: Filters,
    page: Page,
    secret: bool = False,
    **given: object,
) -> Answer:
    """The rows of a `secret` deal do not say which games they are."""

    def row(shown: Row) -> api.TableRow:
        return api.TableRow(
            shown.rank,
            player_info(shown.player),
            game(reader, shown.game, secret),
            streak=UNSET if shown.streak is None else shown.streak,
            rating=UNSET if shown.rating is None else shown.rating,
            provisional=UNSET if shown.rating is None else shown.provisional,
            rate=shown.rate.share if shown.rate else UNSET,
            played=shown.rate.played if shown.rate else UNSET,
            grade=cast(Any, shown.game.deal.grade or UNSET),
        )

    given |= {name: value for name, value in filters.chosen.items() if name != "players"}
    given |= {"suits": filters.suits, "page": page.number, "pages": page.pages}
    rows = [row(shown) for shown in page.rows]
    return kind(**given, count=page.players, rows=rows, player_row=page.own and row(page.own))


def profile(reader: Reader, account: User) -> api.Profile:
    found, joined = profiles.profile_of(account), account.date_joined.date()
    records = [_record(reader, record) for record in found.records]
    given = {"name": account.username, "bot": account.is_bot, "joined_on": joined}
    return fill(api.Profile, found, records=records, **given)


def listed_race(listed: Race) -> api.ListedRace:
    """With no nicknames, as on the site's public lists."""
    players = [
        player_info(seat.ghost.player, seat.ghost.bot) if seat.ghost else player_info(seat.player)
        for seat in listed.seats.all()
    ]
    return fill(api.ListedRace, listed, listed.deal, players=players, quick=listed.format.is_queue)


def race(reader: Reader, ended: Race) -> api.FinishedRace:
    related = ("player", "game__result", "ghost__result", "ghost__player", "rating_change")
    by_place = ended.seats.select_related(*related).order_by(F("place").asc(nulls_last=True), "pk")
    seats = [_seat(reader, seat) for seat in by_place]
    limit = round(ended.time_limit.total_seconds() * 1000)
    given = {"time_limit_ms": limit, "started_at": ended.starts_at, "seats": seats}
    terms = {"match": match_info(ended), "unrated_by": ended.unrated_by or None}
    return fill(api.FinishedRace, ended, ended.deal, **terms, **given)


def match(present: Race) -> api.Match:
    played = present.match.races.filter(starts_at__isnull=False, ended_at__isnull=False)
    return api.Match(
        code=present.match.code,
        finished=matches.is_over(present),
        rounds=list(played.order_by("pk").values_list("code", flat=True)),
        standings=[
            api.PointsRow(total.place, racer_info(total.seat), total.points)
            for total in points.table_at(present, seats_of(present))
        ],
    )


def club(found: Club, deal: ClubDeal | None) -> api.Club:
    members = found.members.select_related("player")
    return api.Club(
        code=found.code,
        name=found.name,
        members=[player_info(one.player, "", one.nickname) for one in members],
        race=deal.race.code if deal else None,
        season=[
            api.PointsRow(row.place, player_info(row.player, "", row.nickname), row.points)
            for row in seasons.table(found, found.current_month)
        ],
    )


def _seat(reader: Reader, seat: Seat) -> api.PlacedSeat:
    played = seat.ghost or seat.game
    return api.PlacedSeat(
        seat=seat.pk,
        place=seat.place,
        player=racer_info(seat),
        ghost=seat.ghost is not None,
        game=game(reader, played) if played else None,
        rating=_rating_change(seat),
        points=seat.points,
    )


def _rating_change(seat: Seat) -> api.RatingChange | None:
    change = getattr(seat, "rating_change", None)
    return change and api.RatingChange(change.before, change.after, change.provisional)


def _record(reader: Reader, record: profiles.Record) -> api.SuitRecord:
    bests = {str(metric): game(reader, best) for metric, best in record.bests.items()}
    rating = record.rating and _rating(record.rating)
    return fill(api.SuitRecord, record, bests=bests, rating=rating)


def _rating(rating: profiles.Rating) -> api.Rating:
    history = [
        api.RatingPoint(datetime.fromtimestamp(ended / 1000, UTC), value)
        for ended, value in rating.history[1:]
    ]
    return api.Rating(rating.value, rating.provisional, rating.races, history)


def arena(found: Arena) -> api.Arena:
    entrants = (one for one in entrants_of(found.pk) if not one.removed)
    standings = [
        ArenaStanding(place, one.player_info(), one.points, len(one.sheet))
        for place, one in enumerate(entrants, start=1)
    ]
    return api.Arena(found.code, found.name, found.ended_at is not None, standings)
