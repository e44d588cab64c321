"""What the worker owes to each destination: taking it on, and recording how it went.

Each statement that may wait for a lock changes one row, so none can deadlock with a race's end.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from game.internals.prepared import prepared
from game.notices import waking_hours
from game.notices.kinds import KINDS
from game.notices.models import Delivery, Destination
from game.notices.posting import GATHERING
from game.notices.reading import Reader
from game.notices.transports import OUTSIDE, SITE, wants
from game.notices.transports.base import Gone, TryLater, Undelivered
from game.preferences.choices import Preferences

logger = logging.getLogger(__name__)

# After this, a message whose worker has died is sent by another. It outlasts every time-out.
LEASE = timedelta(seconds=45)
# The same notice, such as of more runs in one race, goes to a destination at most this often.
REPEAT_GAP = timedelta(minutes=5)
RETRY_SECONDS = (5, 30, 120, 600, 3600)
_LONGEST_WAIT_SECONDS = 6 * 3600  # whatever a service asks for


@dataclass
class Parcel:
    """One message, with all that one destination is owed."""

    destination: Destination
    deliveries: list[Delivery]
    send: Callable[[], None]


def due_destinations() -> list[Destination]:
    return _due(timezone.now())


@prepared
def _due(now: datetime) -> QuerySet[Destination]:
    owed = Delivery.objects.filter(owed_since__isnull=False, due_at__lte=now)
    due = Destination.objects.filter(pk__in=owed.values("destination"), free_at__lte=now)
    return due.only("transport", "address").order_by("free_at")


def claim(destination_pks: Collection[int]) -> Iterator[Parcel]:
    """The messages of those destinations that no other worker has taken."""
    now = timezone.now()
    with transaction.atomic():
        free = Destination.objects.filter(pk__in=destination_pks, free_at__lte=now)
        locked = free.select_for_update(of=["self"], skip_locked=True, no_key=True)
        taken = locked.select_related("player").in_bulk()
        Destination.objects.filter(pk__in=taken).update(free_at=now + LEASE)
    owed = Delivery.objects.filter(
        destination__in=taken, owed_since__isnull=False, due_at__lte=now + GATHERING
    ).select_related("notice")
    by_destination = defaultdict(list)
    for delivery in owed:
        by_destination[delivery.destination_id].append(delivery)
    reader = Reader(delivery.notice for delivery in owed)
    for destination in taken.values():
        deliveries = _hold_back_for_morning(destination, by_destination[destination.pk])
        try:
            if send := _prepare(destination, deliveries, reader):
                yield Parcel(destination, deliveries, send)
            else:
                _clear(deliveries)
                _change(destination, free_at=now, failures=0)
        except (OperationalError, InterfaceError):
            raise
        except Exception as fault:
            settle(Parcel(destination, deliveries, lambda: None), fault)


def _hold_back_for_morning(destination: Destination, owed: list[Delivery]) -> list[Delivery]:
    """Returns the others. A reminder is this late only after an outage."""
    if waking_hours.is_awake(destination.zone):
        return owed
    reminders = {name for name, kind in KINDS.items() if kind.waking_hours_only}
    morning = waking_hours.next_morning(destination.zone)
    for delivery in owed:
        if delivery.notice.kind in reminders:
            Delivery.objects.filter(pk=delivery.pk).update(due_at=morning)
    return [delivery for delivery in owed if delivery.notice.kind not in reminders]


def _prepare(
    destination: Destination, deliveries: list[Delivery], reader: Reader
) -> Callable[[], None] | None:
    """None if there is nothing left to say."""
    player = destination.player
    if player and not player.is_active:
        return None
    notices = [
        delivery.notice
        for delivery in deliveries
        if (kind := KINDS.get(delivery.notice.kind)) and wants(destination, kind.topic)
    ]
    for notice in notices:
        notice.player = player
    chosen = Preferences.read(player.preferences).language if player else "auto"
    with translation.override(destination.language if chosen == "auto" else chosen):
        readings = reader.read(notices)
        SITE.mark_seen(reading.notice for reading in readings if reading.seen)
        unseen = [reading for reading in readings if not reading.seen]
        return OUTSIDE[destination.transport].prepare(destination, unseen) if unseen else None


def settle(parcel: Parcel, fault: BaseException | None) -> None:
    destination, now = parcel.destination, timezone.now()
    transport = OUTSIDE[destination.transport]
    if fault is None:
        _clear(parcel.deliveries, again_at=now + REPEAT_GAP)
        _change(destination, free_at=now + transport.gap, failures=0, failed_at=None)
        return
    if isinstance(fault, Gone):
        destination.delete()
        return
    expected, service = isinstance(fault, Undelivered), transport.service(destination)
    logger.warning(
        "A notice was not sent to %s: %s", service, fault, exc_info=not expected and fault
    )
    asked = min(fault.seconds, _LONGEST_WAIT_SECONDS) if isinstance(fault, TryLater) else 0
    worth_retrying = isinstance(fault, TryLater) or not expected
    if worth_retrying and destination.failures < len(RETRY_SECONDS):
        failures, wait = destination.failures + 1, asked or RETRY_SECONDS[destination.failures]
    else:
        _clear(parcel.deliveries)
        failures, wait = 0, max(asked, transport.gap.total_seconds())
    _change(destination, free_at=now + timedelta(seconds=wait), failures=failures, failed_at=now)


def _clear(deliveries: list[Delivery], again_at: datetime | None = None) -> None:
    """A notice that has been repeated since it was read stays owed."""
    for delivery in deliveries:
        row, due_at = Delivery.objects.filter(pk=delivery.pk), again_at or delivery.due_at
        if not row.filter(owed_since=delivery.owed_since).update(owed_since=None, due_at=due_at):
            row.update(due_at=due_at)


def _change(destination: Destination, **columns: object) -> None:
    Destination.objects.filter(pk=destination.pk).update(**columns)
