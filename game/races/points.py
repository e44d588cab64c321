"""What finished races add up to: a match's table, or a club's season."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet

from game.internals.prepared import prepared
from game.protocol.races import TieBreak
from game.races.models import Race, Seat
from game.races.placing import shared_places

Holder = TypeVar("Holder")


class Finish(NamedTuple):
    race: int
    place: int
    points: int
    won: bool


class Tally(NamedTuple):
    points: int
    wins: int
    last_place: int | None  # in the last round, unless they missed it

    @property
    def rank(self) -> tuple[float, ...]:
        """Ties go to the most first places, then to the better place in the last round."""
        return -self.points, -self.wins, self.last_place or inf


def tie_break(ahead: Tally, behind: Tally) -> TieBreak | None:
    """The tie-break that parts two racers. None if they differ on points, or share a place."""
    if ahead.points != behind.points or ahead.rank == behind.rank:
        return None
    return TieBreak.WINS if ahead.wins != behind.wins else TieBreak.LAST_ROUND


class Total(NamedTuple):
    seat: Seat  # the racer's latest
    place: int
    points: int
    wins: int
    gained: int  # in the last round
    place_before: int | None
    behind_on: TieBreak | None  # against the row above


def table_at(race: Race, seats: list[Seat]) -> list[Total]:
    """The match's table after this round, leader first. `seats` come from `seats_of(race)`."""
    earlier = _placed_before(race.match_id, race.pk) if race.round > 1 else []
    placed = [seat for seat in (*earlier, *seats) if seat.place]
    last = placed[-1].race_id if placed else None
    before = {
        holder(one.seat): one.place for one in _add_up([s for s in placed if s.race_id != last])
    }
    return [one._replace(place_before=before.get(holder(one.seat))) for one in _add_up(placed)]


def holder(seat: Seat) -> tuple[int | None, int]:
    """Who a seat's points go to. A bot and a deleted account are known by their marks."""
    return (seat.player_id, 0) if seat.player_id else (None, seat.mark)


def tally(finishes: Iterable[tuple[Holder, Finish]]) -> dict[Holder, Tally]:
    """Add up each racer's finishes, which must be in the order of their rounds."""
    held, last = defaultdict(list), None
    for who, finish in finishes:
        held[who].append(finish)
        last = finish.race
    return {
        who: Tally(
            points=sum(finish.points for finish in own),
            wins=sum(finish.won for finish in own),
            last_place=own[-1].place if own[-1].race == last else None,
        )
        for who, own in held.items()
    }


def _add_up(placed: list[Seat]) -> list[Total]:
    latest = {holder(seat): seat for seat in placed}
    tallies = tally(
        (holder(seat), Finish(seat.race_id, seat.place or 0, seat.points or 0, seat.won))
        for seat in placed
    )
    totals = []
    above: Tally | None = None
    for who, place in shared_places({who: one.rank for who, one in tallies.items()}).items():
        points, wins, last_place = tallies[who]
        gained = latest[who].points if last_place else 0
        behind_on = tie_break(above, tallies[who]) if above else None
        totals.append(Total(latest[who], place, points, wins, gained or 0, None, behind_on))
        above = tallies[who]
    return totals


@prepared
def _placed_before(match_pk: int, race_pk: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(race__match=match_pk, race__lt=race_pk, place__isnull=False)
    related = ("player", "game__result", "ghost__result", "ghost__player")
    return seats.select_related(*related).order_by("race_id", "pk")
