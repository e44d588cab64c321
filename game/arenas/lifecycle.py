"""Opening an arena, calling it off, and ending it. Each function may raise `Refused`."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.arenas.formats.duel import cut_short
from game.arenas.models import Arena, Pairing, arena_topic, lock_arena
from game.changes import announce
from game.clubs.models import Club
from game.events import planning
from game.events.models import Event
from game.events.planning import Plan
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races.models import new_code

MAX_OPEN, MAX_IN_A_DAY = 5, 20  # arenas of one organiser, unless they are staff

# Sent with `arena`, inside the transaction that makes its standings final.
arena_finished = Signal()


class ArenaTerms(NamedTuple):
    """What every date of a repeating arena shares."""

    suits: int
    goal: int = 1
    public: bool = False
    club: Club | None = None
    allow_bots: bool = False  # always, if the organiser is one


@transaction.atomic
def open_arena(organiser: User, plan: Plan, length: timedelta, terms: ArenaTerms) -> Arena:
    """The same request made twice opens one arena."""
    lock_player(organiser)
    chosen = terms._replace(allow_bots=terms.allow_bots or organiser.is_bot)._asdict()
    alike = Arena.objects.filter(ended_at=None, event__length=length, **chosen)
    if duplicate := alike.filter(**planning.same_as(organiser, plan)).first():
        return duplicate
    _require_under_limits(organiser)
    return _create(planning.create(organiser, plan, length, path=""), chosen)


def _require_under_limits(organiser: User) -> None:
    own = Arena.objects.filter(event__organiser=organiser)
    today = own.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if not organiser.is_staff and (
        own.filter(ended_at=None).count() >= MAX_OPEN or today.count() >= MAX_IN_A_DAY
    ):
        raise Refused(ErrorCode.TOO_MANY_ROOMS, "you have opened too many arenas")


def _create(event: Event, terms: dict[str, Any]) -> Arena:
    """The arena of the event's present date."""
    while Arena.objects.filter(code=(code := new_code())).exists():
        pass
    start = event.starts_at
    arena = Arena.objects.create(
        code=code, event=event, starts_at=start, ends_at=start + event.length, **terms
    )
    event.path = arena.path
    event.save(update_fields=["path"])
    return arena


def call_off(arena_pk: int) -> None:
    """End it now, and its repeats with it. Duels under way are placed as they stand."""
    with transaction.atomic():
        arena, now = lock_arena(arena_pk), timezone.now()
        if arena.ended_at:
            return
        arena.called_off, arena.ends_at = True, min(arena.ends_at, now)
        arena.save(update_fields=["called_off", "ends_at"])
        Event.objects.filter(pk=arena.event_id).update(repeat="")
        arena.event.reminders.all().delete()
        announce(arena_topic(arena_pk))
    _finish(arena_pk)


def sweep() -> None:
    """End the arenas whose time is up. Any number of processes may do it at once."""
    try_each(_overdue(timezone.now()), _finish)


@prepared
def _overdue(now: datetime) -> QuerySet[Arena, int]:
    return Arena.objects.filter(ended_at=None, ends_at__lte=now).values_list("pk", flat=True)


def _finish(arena_pk: int) -> None:
    """Does nothing more while a duel has yet to be placed, which the races' own sweep does."""
    under_way = Pairing.objects.filter(entrant__arena=arena_pk, outcome="")
    too_long = under_way.filter(seat__race__deadline__gt=F("entrant__arena__ends_at"))
    for race_pk in sorted(set(too_long.values_list("seat__race", flat=True))):
        cut_short(race_pk)
    with transaction.atomic():
        arena = Arena.objects.filter(pk=arena_pk).first() and lock_arena(arena_pk)
        if arena and not arena.ended_at and arena.ends_at <= timezone.now() and not under_way:
            _close(arena)
            announce(arena_topic(arena_pk))


def _close(arena: Arena) -> None:
    event, played = arena.event, Pairing.objects.filter(entrant__arena=arena).exists()
    reported = arena.remarks.exclude(reported_at=None)
    if event.repeat and not played:
        _put_off(arena)
    elif not (arena.called_off or arena.entrants.exists() or reported.exists()):
        arena.delete()
    else:
        arena.ended_at = timezone.now()
        arena.save(update_fields=["ended_at"])
        arena_finished.send(sender=Arena, arena=arena)
        if event.repeat:
            planning.move_on(event)
            _create(event, {term: getattr(arena, term) for term in ArenaTerms._fields})


def _put_off(arena: Arena) -> None:
    """A repeating arena that nobody came to becomes its next date, under the same link."""
    planning.move_on(arena.event)
    arena.entrants.filter(removed=False).delete()
    arena.remarks.filter(reported_at=None).delete()
    arena.starts_at = arena.event.starts_at
    arena.ends_at = arena.starts_at + arena.event.length
    arena.save(update_fields=["starts_at", "ends_at"])
