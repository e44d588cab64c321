"""Who is in a room. Each web process reports its own sockets, and the reports are added up."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.internals.prepared import prepared, prepared_update
from game.races.locking import changing
from game.races.models import Attendance, Race, Seat

HEARTBEAT = timedelta(seconds=5)
UNSEATED_HOST = 0  # stands for a host with no seat, in a set of seats' keys
_LIFETIME = 3 * HEARTBEAT
# A player who acted this recently counts as present, though no report may say so yet.
JUST_SEEN = timedelta(seconds=3)


class Headcount(NamedTuple):
    seats: frozenset[int] = frozenset()
    viewers: int = 0


def reports_of(race: Race) -> list[Attendance]:
    now = timezone.now()
    return [report for report in _reports([race.pk]) if report.lapses_at >= now]


def count(race: Race) -> Headcount:
    return add_up(reports_of(race))


def seats_present(race_pks: Collection[int]) -> frozenset[int]:
    now = timezone.now()
    return add_up([report for report in _reports(race_pks) if report.lapses_at >= now]).seats


def add_up(reports: Collection[Attendance]) -> Headcount:
    return Headcount(
        frozenset(seat for report in reports for seat in report.seats),
        sum(report.viewers for report in reports),
    )


def has_host(race: Race, seats: Iterable[Seat], connected: Collection[int]) -> bool:
    seated = (seat.pk for seat in seats if seat.player_id == race.host_id)
    return race.host_id is not None and next(seated, UNSEATED_HOST) in connected


def missing(race: Race, seats: Collection[Seat]) -> list[Seat]:
    connected, lately = count(race).seats, timezone.now() - JUST_SEEN
    return [seat for seat in seats if seat.pk not in connected and seat.seen_at < lately]


def report(race_pk: int, process: str, here: Headcount) -> None:
    """Store a process's new count. `renew` keeps an unchanged one alive."""
    now = timezone.now()
    with changing(race_pk, attendance_only=True) as race:
        own = next((one for one in _reports([race_pk]) if one.process == process), None)
        own = own or Attendance(race=race, process=process)
        race.format.note_presence(race, here.seats - set(own.seats), set(own.seats) - here.seats)
        own.seats, own.viewers, own.lapses_at = sorted(here.seats), here.viewers, now + _LIFETIME
        if here != Headcount():
            own.save()
        elif own.pk:
            own.delete()


def note_seen(race: Race, seats: Collection[int], moment: datetime) -> None:
    """Record when these seats' players were last in the room."""
    if seats and _set_seen(seats, moment):
        race.visited_at = max(race.visited_at, moment)
    if UNSEATED_HOST in seats and race.host_seen_at:
        race.host_seen_at, race.visited_at = moment, max(race.visited_at, moment)


def renew(process: str, races: Collection[int], lobbies: Mapping[int, Collection[int]]) -> set[int]:
    """Keep this process's reports alive, and return the races for which it has none.

    `lobbies` gives the connected seats of the rooms that have yet to start.
    """
    now, reports = timezone.now(), _reports(races)
    own = {one.race_id: one.pk for one in reports if one.process == process}
    with transaction.atomic():
        Attendance.objects.filter(pk__in=own.values()).update(lapses_at=now + _LIFETIME)
        if lobbies:
            _mark_visited(lobbies, now)
    for lapsed in (one for one in reports if one.lapses_at < now):
        with changing(lapsed.race_id, attendance_only=True):
            Attendance.objects.filter(pk=lapsed.pk, lapses_at__lt=now).delete()
    return set(races) - own.keys()


def _mark_visited(lobbies: Mapping[int, Collection[int]], now: datetime) -> None:
    """Skips locked rooms until the next heartbeat, since waiting for them could deadlock."""
    if free := _lock_if_free(list(lobbies)):
        Race.objects.filter(pk__in=free).update(visited_at=now)
        _set_seen([seat for race_pk in free for seat in lobbies[race_pk]], now)
        hosted = [race_pk for race_pk in free if UNSEATED_HOST in lobbies[race_pk]]
        Race.objects.filter(pk__in=hosted, host_seen_at__isnull=False).update(host_seen_at=now)


@prepared_update
def _set_seen(seats: Collection[int], moment: datetime) -> tuple[QuerySet[Seat], dict[str, object]]:
    return Seat.objects.filter(pk__in=seats), {"seen_at": moment}


@prepared
def _lock_if_free(pks: Collection[int]) -> QuerySet[Race, int]:
    races = Race.objects.filter(pk__in=pks)
    return races.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)


@prepared
def _reports(races: Collection[int]) -> QuerySet[Attendance]:
    return Attendance.objects.filter(race__in=races)
