"""A player's own races: those that wait for them, and those that they follow."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.internals.prepared import prepared
from game.races import listing
from game.races.formats.base import having
from game.races.lifecycle import ROOM_LIFETIME
from game.races.models import EXPIRED, Latecomer, Race, Seat


class Stage(StrEnum):
    """The most pressing first."""

    RUNNING = "running"
    LOBBY = "lobby"
    NEXT_ROUND = "next_round"  # the player has nothing to play until their match goes on
    TO_RUN = "to_run"  # the player has yet to make their attempt at an any-time race
    FOLLOWING = "following"  # an any-time race is still open, but not to this player


class OwnRace(NamedTuple):
    """It holds no result, since the player may not have had their own attempt yet."""

    race: Race
    stage: Stage
    rivals: list[Seat]
    may_leave: bool


def races_of(player: User | None) -> list[OwnRace]:
    races = _races(player.pk, timezone.now()) if player else []
    if not (player and races):
        return []
    seats = listing.named_seats([race.pk for race in races])
    own = (
        _own_race(race, [seat for seat in seats if seat.race_id == race.pk], player)
        for race in races
    )
    return sorted(own, key=lambda one: list(Stage).index(one.stage))


def races_needing_attention(player: User | None) -> list[OwnRace]:
    return [one for one in races_of(player) if one.stage is not Stage.FOLLOWING]


def _own_race(race: Race, seats: list[Seat], player: User) -> OwnRace:
    own = next((seat for seat in seats if seat.player_id == player.pk), None)
    rivals = [seat for seat in seats if seat is not own]
    stage = race.format.stage(race, own, hosting=race.host_id == player.pk)
    member = own is not None or race.host_id == player.pk
    return OwnRace(race, stage, rivals, member and stage in (Stage.LOBBY, Stage.TO_RUN))


def _races(player: int, now: datetime) -> list[Race]:
    """Two steps, since most players have no race and the first is much the cheaper."""
    keys = _candidates(player, now - ROOM_LIFETIME)
    return _still_current(set(keys)) if keys else []


@prepared
def _candidates(player: int, lately: datetime) -> QuerySet[Seat, int]:
    """A club's deal is on its club's row instead, unless the player is playing it."""

    def between_rounds(path: str) -> Q:
        recent = Q(**{f"{path}ended_at": None}) | Q(**{f"{path}ended_at__gt": lately})
        more_to_come = {f"{path}match__last_round__gt": F(f"{path}round")}
        return recent & Q(**{f"{path}starts_at__isnull": False}, **more_to_come)

    playing = Q(game__isnull=False, game__ended_at=None)
    in_lobby = Q(race__starts_at=None, race__ended_at=None)
    waiting = in_lobby & having("race__", members_only=False)
    seated = Seat.objects.filter(playing | waiting | between_rounds("race__"), player=player)
    late = Latecomer.objects.filter(between_rounds("race__"), player=player)
    unseated = Q(host=player, host_seen_at__isnull=False) | Q(away_host=player, starts_at=None)
    hosted = Race.objects.filter(unseated, Q(ended_at=None) | between_rounds(""))
    own = seated.order_by().values_list("race", flat=True)
    return own.union(late.order_by().values("race"), hosted.values("pk"), all=True)


@prepared
def _still_current(keys: Collection[int]) -> QuerySet[Race]:
    """Without the rounds after which their match has moved on."""
    later = Race.objects.filter(~EXPIRED, match=OuterRef("match"), round__gt=OuterRef("round"))
    current = listing.races(pk__in=keys).exclude(Exists(later))
    return current.order_by(F("closes_at").asc(nulls_first=True), "-pk")
