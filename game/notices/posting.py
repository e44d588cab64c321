"""Storing notices. Call these inside the transaction that makes the notice true."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.batches import batches
from game.internals.prepared import prepared
from game.notices.kinds import Kind
from game.notices.models import Delivery, Destination, Notice
from game.notices.transports import SITE, wants

# A message waits this long for the rest of its burst, and for its reader to see it on the site.
GATHERING = timedelta(seconds=2)


@transaction.atomic
def post(kind: type[Kind[Any]], subjects: Mapping[int, int], until: datetime | None = None) -> None:
    """`subjects` has a subject's key for each reader's. It renews a notice that they have."""
    now = timezone.now()
    # In order, so that two transactions cannot deadlock.
    for readers in batches(sorted(subjects)):
        muted, outside = set(), defaultdict(list)
        for destination in _destinations_of(readers):
            wanted = wants(destination, kind.topic)
            if destination.transport != SITE.name and wanted:
                outside[destination.player_id].append(destination.pk)
            elif destination.transport == SITE.name and not wanted:
                muted.add(destination.player_id)
        common = {"kind": kind.name, "posted_at": now, "expires_at": until or now + kind.lifetime}
        notices = Notice.objects.bulk_create(
            [
                Notice(player_id=pk, subject=subjects[pk], on_site=pk not in muted, **common)
                for pk in readers
            ],
            update_conflicts=True,
            unique_fields=["player", "kind", "subject"],
            update_fields=["posted_at", "expires_at", "on_site", "seen_at"],
        )
        _owe((notice, one) for notice in notices for one in outside[notice.player_id])


def remind(kind: type[Kind[Any]], subjects: Mapping[int, int], until: datetime) -> None:
    """As `post`, but leaves out the readers who have been told of this same moment."""
    untold = dict(subjects)
    for readers in batches(subjects):
        told = Notice.objects.filter(player__in=readers, kind=kind.name, expires_at=until)
        for reader, subject in told.values_list("player", "subject"):
            if untold.get(reader) == subject:
                del untold[reader]
    if untold:
        post(kind, untold, until)


def post_to_channel(
    kind: type[Kind[Any]], subject: int, channel: int, until: datetime | None = None
) -> None:
    """`channel` is a destination's key. It is told only once of the same `until`."""
    now = timezone.now()
    which: dict[str, Any] = {"player": None, "kind": kind.name, "subject": subject}
    if until and Notice.objects.filter(**which, expires_at=until).exists():
        return
    with transaction.atomic():
        times = {"posted_at": now, "expires_at": until or now + kind.lifetime}
        notice, _ = Notice.objects.update_or_create(**which, defaults=times)
        _owe([(notice, channel)])


def _owe(pairs: Iterable[tuple[Notice, int]]) -> None:
    Delivery.objects.bulk_create(
        [
            Delivery(
                notice=notice,
                destination_id=destination,
                owed_since=notice.posted_at,
                due_at=notice.posted_at + GATHERING,
            )
            for notice, destination in pairs
        ],
        update_conflicts=True,
        unique_fields=["notice", "destination"],
        update_fields=["owed_since"],
    )


@prepared
def _destinations_of(players: list[int]) -> QuerySet[Destination]:
    destinations = Destination.objects.filter(player__in=players).order_by("pk")
    return destinations.only("player", "transport", "choices")
