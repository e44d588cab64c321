"""An arena's points. An entrant's totals are always counted afresh from all their duels."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from game.arenas.models import Entrant, Pairing, arena_topic
from game.changes import announce
from game.holds import checking
from game.internals.prepared import prepared
from game.protocol.arenas import DuelOutcome
from game.races.models import Seat

WIN, WIN_ON_A_STREAK, SMALL_WIN = 2, 4, 1
STREAK = 2  # wins in a row, after which a win is worth more
FEWEST_MOVES = 10  # that a rival must make for a win over them to count in full


class Tally(NamedTuple):
    sheet: str = ""
    points: int = 0
    wins: int = 0
    streak: int = 0

    def after(self, outcome: str) -> "Tally":
        if outcome == DuelOutcome.WIN:
            gained, streak = WIN_ON_A_STREAK if self.streak >= STREAK else WIN, self.streak + 1
        elif outcome == DuelOutcome.SMALL_WIN:
            gained, streak = SMALL_WIN, self.streak
        else:
            gained, streak = 0, 0
        return Tally(
            f"{self.sheet}{gained}", self.points + gained, self.wins + bool(gained), streak
        )


def score_duel(race_pk: int) -> None:
    """Call inside the transaction that places a duel, or that changes one of its results."""
    seats = _seats(race_pk)
    pairings = {one.seat_id: one for one in _pairings([seat.pk for seat in seats])}
    for seat in seats:
        if seat.pk in pairings and not pairings[seat.pk].outcome and seat.game and seat.won:
            checking.screen_for_other_table(seat.game.result)
    entrants = {one.pk: one for one in _lock([one.entrant_id for one in pairings.values()])}
    for seat, rival in zip(seats, reversed(seats), strict=True):
        if pairing := pairings.get(seat.pk):
            entrant, first_time = entrants[pairing.entrant_id], not pairing.outcome
            pairing.outcome = _outcome(seat, rival)
            pairing.save(update_fields=["outcome"])
            if first_time:
                other = pairings.get(rival.pk)
                entrant.last_rival_id = other.entrant_id if other else None
                entrant.free_since = timezone.now()
            _recount(entrant, _history(entrant.pk))
            announce(arena_topic(entrant.arena_id))


def _outcome(seat: Seat, rival: Seat) -> DuelOutcome:
    if seat.won == rival.won:
        return DuelOutcome.DRAW
    if not (seat.won and seat.game):
        return DuelOutcome.LOSS
    if seat.game.result.held:
        return DuelOutcome.HELD
    contested = rival.game is not None and rival.game.result.moves >= FEWEST_MOVES
    return DuelOutcome.WIN if contested else DuelOutcome.SMALL_WIN


def _recount(entrant: Entrant, history: Iterable[tuple[str, datetime]]) -> None:
    tally = Tally()
    for outcome, ended_at in history:
        before, tally = tally, tally.after(outcome)
        entrant.last_outcome = outcome
        if tally.points > before.points:
            entrant.reached_at = ended_at
    entrant.sheet, entrant.points, entrant.wins, entrant.streak = tally
    entrant.save(
        update_fields=[*Tally._fields, "reached_at", "last_outcome", "last_rival", "free_since"]
    )


@prepared
def _seats(race_pk: int) -> QuerySet[Seat]:
    return Seat.objects.filter(race=race_pk).select_related("game__result")


@prepared
def _pairings(seats: Collection[int]) -> QuerySet[Pairing]:
    return Pairing.objects.filter(seat__in=seats)


@prepared
def _lock(pks: Collection[int]) -> QuerySet[Entrant]:
    return Entrant.objects.filter(pk__in=pks).order_by("pk").select_for_update(no_key=True)


@prepared
def _history(entrant_pk: int) -> QuerySet[Pairing, tuple[str, Any]]:
    placed = Pairing.objects.filter(entrant=entrant_pk).exclude(outcome="")
    return placed.order_by("pk").values_list("outcome", "seat__race__ended_at")
