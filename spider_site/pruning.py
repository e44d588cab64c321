"""Deleting what nobody can come back to. Results, and all that they name, stay."""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import User
from game.batches import batches
from game.play.models import Deal, Game
from game.races.models import Attendance, Race, Remark, Seat

logger = logging.getLogger(__name__)

GRACE = timedelta(days=7)
_DAY_SECONDS = 24 * 3600
# Small, since SQLite makes every move wait for a transaction.
_BATCH = 20


def prune_once_a_day() -> None:
    """Processes that share a cache do it once between them."""
    if cache.add("pruned", True, _DAY_SECONDS):
        try:
            logger.info("Pruned %s", prune())
        except Exception:
            cache.delete("pruned")
            raise


def prune() -> dict[str, int]:
    """How many of each thing went."""
    pruned = {"sessions": _prune_sessions(), "rooms": _prune_rooms(), "guests": _prune_guests()}
    _prune_unseated_bots()
    return pruned


def _prune_sessions() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    keys = list(expired.values_list("pk", flat=True))
    for batch in batches(keys, _BATCH):
        expired.filter(pk__in=batch).delete()
    return len(keys)


def _prune_rooms() -> int:
    """Those that closed without a race, unless a moderator has something to read in them."""
    now = timezone.now()
    Attendance.objects.filter(lapses_at__lt=now - GRACE).delete()
    stale = Race.objects.filter(
        ~Exists(Remark.objects.filter(race=OuterRef("pk"), reported_at__isnull=False)),
        ~Exists(Attendance.objects.filter(race=OuterRef("pk"), lapses_at__gt=now)),
        starts_at=None,
        ended_at__lt=now - GRACE,
    )
    rooms = list(stale.values_list("pk", "deal_id"))
    for pk, deal in rooms:
        with transaction.atomic():
            Race.objects.filter(pk=pk).delete()
            _delete_unused([deal])
    return len(rooms)


def _prune_unseated_bots() -> None:
    """The games of bots that were sent away, or whose room has gone."""
    unseated = Game.objects.exclude(bot="").filter(
        ~Exists(Seat.objects.filter(ghost=OuterRef("pk"))), started_at__lt=timezone.now() - GRACE
    )
    for pk, deal in list(unseated.values_list("pk", "deal_id")):
        with transaction.atomic():
            unseated.filter(pk=pk).delete()
            _delete_unused([deal])


def _prune_guests() -> int:
    unremarkable = set(_unremarkable_guests().values_list("pk", flat=True))
    try:
        gone = sorted(unremarkable - _guests_with_sessions()) if unremarkable else []
    except signing.BadSignature:
        logger.warning("No guest was pruned: some sessions were signed with another secret key")
        return 0
    for batch in batches(gone, _BATCH):
        with transaction.atomic():
            guests = _unremarkable_guests().filter(pk__in=batch)
            games = Game.objects.filter(player__in=guests)
            deals = list(games.values_list("deal_id", flat=True))
            games.delete()
            guests.delete()
            _delete_unused(deals)
    return len(gone)


def _unremarkable_guests() -> QuerySet[User]:
    """Those who only ever played alone, and never won."""
    games = Game.objects.filter(player=OuterRef("pk"))
    return User.objects.filter(
        ~Exists(games.exclude(mode=Game.Mode.SOLO)),
        ~Exists(games.filter(outcome=Game.Outcome.WON)),
        ~Exists(Seat.objects.filter(player=OuterRef("pk"))),
        ~Exists(Seat.objects.filter(ghost__player=OuterRef("pk"))),
        ~Exists(Remark.objects.filter(player=OuterRef("pk"))),
        is_guest=True,
        date_joined__lt=timezone.now() - GRACE,
    )


def _guests_with_sessions() -> set[int | None]:
    """Raises `BadSignature`, where Django would take the session for an empty one."""
    store = SessionStore()
    sessions = Session.objects.values_list("session_data", flat=True).iterator()
    return {
        signing.loads(data, salt=store.key_salt, serializer=store.serializer).get(GUEST_SESSION_KEY)
        for data in sessions
    }


def _delete_unused(deals: Collection[int]) -> None:
    unused = Deal.objects.filter(pk__in=deals, pooled=False, games=None, races=None, daily=None)
    unused.delete()
