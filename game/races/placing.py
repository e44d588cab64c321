"""Where each seat stands, and who is ahead of whom. The score never counts."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import TypeVar

import msgspec
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.utils import timezone

from game.accounts.models import NAMING_COLUMNS, User
from game.internals.prepared import prepared, prepared_update
from game.play import log
from game.play.state import LogState
from game.protocol.play import Status
from game.races import highlights
from game.races.models import Race, Seat
from game.races.timelines import Ghost

Rival = TypeVar("Rival")


def seats_of(race: Race) -> list[Seat]:
    """The seats, with their players and games, so that showing them needs no more queries."""
    seats = _seats(race.pk)
    for seat in seats:
        if seat.game:
            seat.game.deal = race.deal
    if ghosts := [seat for seat in seats if seat.ghost_id]:
        games = log.games().select_related("result")
        prefetch_related_objects(ghosts, Prefetch("ghost", games))
    return seats


@prepared
def _seats(race_pk: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(race=race_pk).select_related("player", "game__result")
    unused = {column.name for column in User._meta.fields} - {"id", *NAMING_COLUMNS}
    return seats.defer(*(f"player__{name}" for name in unused))


def seat_states(race: Race, seats: list[Seat] | None = None) -> dict[int, LogState]:
    """Where each seat of a started race stands."""
    seats = seats or seats_of(race)
    games = {seat: game for seat in seats if (game := seat.ghost or seat.game)}
    clock_ms = race.format.clock(race).ms_at(timezone.now())
    return {
        seat.pk: Ghost(stored).at(clock_ms) if seat.ghost else stored.latest_state()
        for seat, stored in zip(games, log.read(games.values()), strict=True)
    }


def places(states: Mapping[int, LogState], voided: Collection[int] = ()) -> dict[int, int]:
    """The place of each seat, leader first."""
    return shared_places(
        {seat: (3,) if seat in voided else _rank_key(state) for seat, state in states.items()}
    )


def shared_places(keys: Mapping[Rival, tuple[float, ...]]) -> dict[Rival, int]:
    """Lowest key first. Equals share a place, and the next is skipped."""
    ordered = sorted(keys.values())
    return {one: bisect_left(ordered, keys[one]) + 1 for one in sorted(keys, key=keys.__getitem__)}


def _rank_key(state: LogState) -> tuple[int, ...]:
    if state.status is Status.WON:
        return (0, state.best_ms)
    if state.status is Status.FORFEITED:
        return (2,)
    runs, turned, links = state.best
    return (1, -runs, -turned, -links, state.best_ms)


def store_places(race: Race) -> None:
    """If the leaders made no move, they share the lowest of their places instead of the first."""
    seats = seats_of(race)
    states = seat_states(race, seats)
    voided = {seat.pk for seat in seats if seat.voided}
    placed = places(states, voided)
    played = {seat for seat, state in states.items() if _has_played(state)} - voided
    first = [seat for seat, place in placed.items() if place == 1]
    if played.isdisjoint(first):
        placed |= dict.fromkeys(first, len(first))

    def points(seat: int) -> int:
        behind = sum(place > placed[seat] for place in placed.values())
        return 1 + behind + (states[seat].status is Status.WON) if seat in played else 0

    for seat, place in placed.items():
        _set_place(seat, place, points(seat))
    marks = {seat.pk: seat.mark for seat in seats}
    contenders = [
        highlights.Contender(marks[seat], place, states[seat])
        for seat, place in placed.items()
        if states[seat].cards.moves and seat not in voided
    ]
    race.highlights = msgspec.to_builtins(highlights.of_race(contenders, race.round))


@prepared_update
def _set_place(seat_pk: int, place: int, points: int) -> tuple[QuerySet[Seat], dict[str, object]]:
    return Seat.objects.filter(pk=seat_pk), {"place": place, "points": points, "awaited": False}


def _has_played(state: LogState) -> bool:
    return state.cards.moves > 0 and state.status is not Status.FORFEITED
