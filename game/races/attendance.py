"""Who is in a room. Each web process reports its own sockets, and the reports are added up."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.races.locking import changing
from game.races.models import Race

HEARTBEAT = timedelta(seconds=5)
_LIFETIME = 3 * HEARTBEAT


class Headcount(NamedTuple):
    seats: frozenset[int]
    viewers: int


def report(race_pk: int, process: str, here: Headcount) -> None:
    now = timezone.now()
    with changing(race_pk) as race:
        race.attendance.filter(lapses_at__lt=now).delete()
        if not here.seats and not here.viewers:
            race.attendance.filter(process=process).delete()
            return
        race.attendance.update_or_create(
            process=process,
            defaults={
                "seats": sorted(here.seats),
                "viewers": here.viewers,
                "lapses_at": now + _LIFETIME,
            },
        )
        if here.seats and race.starts_at is None:
            _mark_seen(race, here.seats)


def count(race: Race) -> Headcount:
    reports = list(race.attendance.filter(lapses_at__gte=timezone.now()))
    return Headcount(
        frozenset(seat for report in reports for seat in report.seats),
        sum(report.viewers for report in reports),
    )


def _mark_seen(race: Race, seats: Collection[int]) -> None:
    race.visited_at = timezone.now()
    race.seats.filter(pk__in=seats).update(seen_at=race.visited_at)
