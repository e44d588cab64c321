"""A match's table: what its finished rounds add up to."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from django.db.models import QuerySet

from game.prepared import prepared
from game.races.models import Race, Seat, rounds_of
from game.races.placing import shared_places


class Total(NamedTuple):
    seat: Seat  # the racer's latest
    place: int
    points: int
    wins: int
    gained: int  # in the last round
    place_before: int | None


def table_at(race: Race, seats: list[Seat]) -> list[Total]:
    """Leader first, over the rounds up to this one. `seats` are its own, from `seats_of`."""
    earlier = _placed_before(race.match_pk, race.pk) if race.series_id else []
    placed = [seat for seat in (*earlier, *seats) if seat.place]
    last = placed[-1].race_id if placed else None
    before = {
        holder(one.seat): one.place for one in _add_up(s for s in placed if s.race_id != last)
    }
    return [one._replace(place_before=before.get(holder(one.seat))) for one in _add_up(placed)]


def holder(seat: Seat) -> tuple[int | None, int]:
    """Who a seat's points go to. A bot and a deleted account are known by their marks."""
    return (seat.player_id, 0) if seat.player_id else (None, seat.mark)


def _add_up(placed: Iterable[Seat]) -> list[Total]:
    """Ties go to the most first places, then to the better place in the last round."""
    held, last = defaultdict(list), None
    for seat in placed:
        held[holder(seat)].append(seat)
        last = seat.race_id
    totals, ranks = {}, {}
    for who, seats in held.items():
        latest = seats[-1]
        points, wins = sum(seat.points or 0 for seat in seats), sum(seat.won for seat in seats)
        gained, place = (latest.points, latest.place) if latest.race_id == last else (0, None)
        totals[who] = Total(latest, 0, points, wins, gained or 0, None)
        ranks[who] = (-points, -wins, place or inf)
    return [totals[who]._replace(place=place) for who, place in shared_places(ranks).items()]


@prepared
def _placed_before(match_pk: int, race_pk: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(race__in=rounds_of(match_pk), race__lt=race_pk, place__isnull=False)
    related = ("player", "game__result", "ghost__result", "ghost__player")
    return seats.select_related(*related).order_by("race_id", "pk")
