"""Who is in a room. Each web process reports its own sockets, and the reports are added up."""

from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.races.locking import changing
from game.races.models import Attendance, Race, Seat

HEARTBEAT = timedelta(seconds=5)
_LIFETIME = 3 * HEARTBEAT
# Whoever has just acted is there, though no report may say so yet.
_JUST_SEEN = timedelta(seconds=3)


class Headcount(NamedTuple):
    seats: frozenset[int]
    viewers: int


def report(race_pk: int, process: str, here: Headcount) -> None:
    if not _renew(race_pk, process, here):
        _replace(race_pk, process, here)
    if here.seats:
        _mark_seen(race_pk, here.seats)


def count(race: Race) -> Headcount:
    reports = list(race.attendance.filter(lapses_at__gte=timezone.now()))
    return Headcount(
        frozenset(seat for report in reports for seat in report.seats),
        sum(report.viewers for report in reports),
    )


def missing(race: Race, seats: Collection[Seat]) -> list[Seat]:
    connected, lately = count(race).seats, timezone.now() - _JUST_SEEN
    return [seat for seat in seats if seat.pk not in connected and seat.seen_at < lately]


def _renew(race_pk: int, process: str, here: Headcount) -> bool:
    """Most reports say nothing new. Those take no lock, and make nobody read the room again."""
    now = timezone.now()
    reports = list(Attendance.objects.filter(race=race_pk))
    if any(report.lapses_at < now for report in reports):
        return False
    news = (process, sorted(here.seats), here.viewers)
    same = [
        report.pk for report in reports if (report.process, report.seats, report.viewers) == news
    ]
    return bool(Attendance.objects.filter(pk__in=same).update(lapses_at=now + _LIFETIME))


def _replace(race_pk: int, process: str, here: Headcount) -> None:
    now = timezone.now()
    with changing(race_pk) as race:
        race.attendance.filter(lapses_at__lt=now).delete()
        reported = race.attendance.filter(process=process).values_list("seats", flat=True).first()
        if gone := set(reported or ()) - here.seats:
            race.seats.filter(pk__in=gone).update(seen_at=now - _JUST_SEEN)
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


def _mark_seen(race_pk: int, seats: Collection[int]) -> None:
    """Only lobbies need it, to expire and to replace an absent host."""
    now = timezone.now()
    lobby = Race.objects.filter(pk=race_pk, starts_at=None)
    if lobby.exists():
        Seat.objects.filter(race=race_pk, pk__in=seats).update(seen_at=now)
        lobby.update(visited_at=now)
