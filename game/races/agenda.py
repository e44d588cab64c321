"""A player's own races: those that wait for them, and those with news."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.internals.prepared import prepared
from game.races import attendance, listing
from game.races.lifecycle import ROOM_LIFETIME
from game.races.models import Latecomer, Race, Seat

NEWS_LIFETIME = timedelta(days=14)  # after a race has closed


class Stage(StrEnum):
    """The most pressing first."""

    RUNNING = "running"
    LOBBY = "lobby"
    NEXT_ROUND = "next_round"  # the player has nothing to play until their match goes on
    TO_RUN = "to_run"  # an any-time race, as are the rest
    CLOSED = "closed"
    FOLLOWING = "following"  # still open, with no run of the player's to come


class OwnRace(NamedTuple):
    """Nothing here tells how anyone did."""

    race: Race
    stage: Stage
    rivals: list[Seat]
    newly_ran: list[Seat]  # since the player last looked
    may_leave: bool


def races_of(player: User | None) -> list[OwnRace]:
    now = timezone.now()
    races = _races(player.pk, now - NEWS_LIFETIME, now - ROOM_LIFETIME) if player else []
    if not (player and races):
        return []
    seats = _seats([race.pk for race in races])
    anytime = [race.pk for race in races if race.anytime]
    # A seat's `seen_at` is not kept up while its page is open.
    looking = attendance.seats_present(anytime) if anytime else frozenset()
    own = (
        _own_race(race, [seat for seat in seats if seat.race_id == race.pk], player, looking)
        for race in races
    )
    return sorted(filter(None, own), key=lambda one: list(Stage).index(one.stage))


def races_calling(player: User | None) -> list[OwnRace]:
    """Without those that need nothing of the player and have nothing new to tell."""
    return [one for one in races_of(player) if one.stage is not Stage.FOLLOWING or one.newly_ran]


def note_look(race: Race, player: User) -> None:
    """What has happened in an any-time race so far is no longer news to this player."""
    if race.anytime:
        race.seats.filter(player=player).update(seen_at=timezone.now())


def _own_race(
    race: Race, seats: list[Seat], player: User, looking: frozenset[int]
) -> OwnRace | None:
    own = next((seat for seat in seats if seat.player_id == player.pk), None)
    rivals = [seat for seat in seats if seat is not own]
    stage = _stage(race, own, hosting=race.host_id == player.pk)
    away = own is not None and own.pk not in looking
    if stage is Stage.CLOSED and not away:
        return None
    newly_ran = []
    if own and away and stage in (Stage.TO_RUN, Stage.FOLLOWING):
        ends = ((seat, seat.game.ended_at) for seat in rivals if seat.game)
        newly_ran = [seat for seat, ended_at in ends if ended_at and ended_at > own.seen_at]
    member = own is not None or race.host_id == player.pk
    return OwnRace(race, stage, rivals, newly_ran, member and stage in (Stage.LOBBY, Stage.TO_RUN))


def _stage(race: Race, own: Seat | None, *, hosting: bool) -> Stage:
    done = race.ended_at or (own and own.game and own.game.ended_at)
    if race.starts_at and not race.anytime and (done or (own is None and not hosting)):
        return Stage.NEXT_ROUND
    if race.ended_at:
        return Stage.CLOSED
    if race.starts_at or (own and own.game and not own.game.ended_at):
        return Stage.RUNNING
    if race.closes_at is None:
        return Stage.LOBBY
    may_start = own and not own.game and race.closes_at > timezone.now()
    return Stage.TO_RUN if may_start else Stage.FOLLOWING


@prepared
def _races(player: int, since: datetime, lately: datetime) -> QuerySet[Race]:
    """A club's deal is on its club's row, unless the player's run in it is under way."""
    playing = Q(game__isnull=False, game__ended_at=None)
    in_lobby_or_anytime = Q(race__starts_at=None, race__ended_at=None)
    closed_unseen = Q(race__days__isnull=False, race__starts_at__isnull=False)
    closed_unseen &= Q(race__ended_at__gt=since) & Q(race__ended_at__gt=F("seen_at"))
    waiting = (in_lobby_or_anytime | closed_unseen) & ~Q(race__kind=Race.Kind.CLUB)
    between_rounds = _round_to_come(lately, "race__")
    seated = Seat.objects.filter(playing | waiting | between_rounds, player=player)
    late = Latecomer.objects.filter(between_rounds, player=player)
    aside = Q(host=player, host_seen_at__isnull=False) | Q(away_host=player, starts_at=None)
    hosted = Race.objects.filter(aside, Q(ended_at=None) | _round_to_come(lately))
    own = seated.order_by().values("race")
    own = own.union(late.order_by().values("race"), hosted.values("pk"), all=True)
    return listing.races(pk__in=own).order_by(F("closes_at").asc(nulls_first=True), "-pk")


def _round_to_come(lately: datetime, path: str = "") -> Q:
    """Of the race at `path`: it is its match's present round, and another is yet to be opened."""

    def race(**facts: object) -> Q:
        return Q(**{path + name: value for name, value in facts.items()})

    dropped = race(rematch__starts_at=None, rematch__ended_at__isnull=False)
    return (
        race(rounds__gt=1, final=False, starts_at__isnull=False)
        & (race(ended_at=None) | race(ended_at__gt=lately))
        & (race(rematch=None) | dropped)
    )


@prepared
def _seats(races: list[int]) -> QuerySet[Any]:
    seats = Seat.objects.filter(race__in=races).select_related("player", "game", "ghost__player")
    return seats.only(*listing.NAMES, "seen_at", "game__ended_at")
