"""Deleting sessions, rooms and guests that nobody can use again. Results stay."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.cache import cache
from django.db import transaction
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import User
from game.analysis.models import Variation
from game.arenas.models import Arena, ArenaRemark, Entrant, Pairing
from game.batches import batches
from game.clubs import membership
from game.clubs.models import Club, ClubMatch, Member
from game.events.models import Event, Reminder
from game.fault_isolation import try_each
from game.invitations.models import Invitee
from game.moderation.models import Report
from game.notices.models import Destination, Notice
from game.play import dealing, log, modes, removing
from game.play.models import Game
from game.privacy.guest_sessions import delete_sessions
from game.puzzles.models import FirstTry
from game.races.formats.base import having
from game.races.models import Attendance, Latecomer, Match, Race, Remark, Seat

logger = logging.getLogger(__name__)

GRACE = timedelta(days=7)
UNTOUCHED_GRACE = timedelta(hours=1)
_DAY_SECONDS = 24 * 3600
# Small, since SQLite makes every move wait for a transaction.
_BATCH = 20


def prune_when_due() -> None:
    """Prune idle guests each time, and the rest once a day among processes that share a cache."""
    _prune_untouched_guests()
    if cache.add("pruned", True, _DAY_SECONDS):
        try:
            logger.info("Pruned %s", prune())
        except Exception:
            cache.delete("pruned")
            raise


def prune() -> dict[str, int]:
    """Returns how many of each kind were deleted."""
    _prune_clubs()
    _prune_notices()
    _prune_arenas()
    pruned = {"sessions": _prune_sessions(), "rooms": _prune_rooms()}
    pruned["guests"] = _prune_untouched_guests() + _prune_guests()
    _prune_unseated_bots()
    removing.remove_imports(Game.objects.filter(player=None))
    return pruned


def _prune_sessions() -> int:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    keys = list(expired.values_list("pk", flat=True))
    for batch in batches(keys, _BATCH):
        expired.filter(pk__in=batch).delete()
    return len(keys)


def _prune_notices() -> None:
    expired = Notice.objects.filter(expires_at__lt=timezone.now())
    for batch in batches(expired.values_list("pk", flat=True)):
        expired.filter(pk__in=batch).delete()


def _prune_clubs() -> None:
    """Dissolve clubs whose members are all guests whose sessions must have expired."""
    now = timezone.now()
    ClubMatch.objects.filter(event__starts_at__lt=now - GRACE, event__repeat="").delete()
    lapsed = now - timedelta(seconds=settings.SESSION_COOKIE_AGE) - GRACE
    awaited = Member.objects.filter(Q(player__is_guest=False) | Q(seen_at__gt=lapsed))
    deserted = Club.objects.exclude(Exists(awaited.filter(club=OuterRef("pk"))))
    try_each(deserted, membership.delete_club)


def _prune_arenas() -> None:
    """Delete arenas that ended with no duel, unless their chat has been reported."""
    Arena.objects.filter(
        ~Exists(Pairing.objects.filter(entrant__arena=OuterRef("pk"))),
        ~Exists(ArenaRemark.objects.filter(arena=OuterRef("pk"), reported_at__isnull=False)),
        ended_at__lt=timezone.now() - GRACE,
    ).delete()


def _prune_rooms() -> int:
    """Delete rooms that closed without a race, unless they have reported chat."""
    now = timezone.now()
    Attendance.objects.filter(lapses_at__lt=now - GRACE).delete()
    Latecomer.objects.filter(race__ended_at__lt=now - GRACE).delete()
    runs = Seat.objects.filter(race=OuterRef("pk"), game__isnull=False)
    stale = Race.objects.filter(
        ~Exists(Remark.objects.filter(race=OuterRef("pk"), reported_at__isnull=False)),
        ~Exists(Attendance.objects.filter(race=OuterRef("pk"), lapses_at__gt=now)),
        Q(starts_at=None) | having(members_only=True) & ~Exists(runs),
        ended_at__lt=now - GRACE,
    )
    pruned = _delete_with_deals(stale)
    Match.objects.filter(races=None).delete()
    return pruned


def _prune_unseated_bots() -> None:
    """The games of bots that were sent away, or whose room has gone."""
    racers = Game.objects.filter(mode__in=modes.where(in_race=True)).exclude(bot="")
    unseated = racers.filter(
        ~Exists(Seat.objects.filter(ghost=OuterRef("pk"))), started_at__lt=timezone.now() - GRACE
    )
    _delete_with_deals(unseated)


def _delete_with_deals(rows: QuerySet[Race] | QuerySet[Game]) -> int:
    deals = dict(rows.values_list("pk", "deal_id"))

    @transaction.atomic
    def delete(pk: int) -> None:
        rows.filter(pk=pk).delete()
        dealing.delete_unused([deals[pk]])

    return len(deals) - len(try_each(deals, delete))


def _prune_guests() -> int:
    old = _guests_without_history().filter(date_joined__lt=timezone.now() - GRACE)
    candidates = set(old.values_list("pk", flat=True))
    try:
        gone = candidates - _guests_with_sessions() if candidates else set()
    except signing.BadSignature:
        logger.warning("No guest was pruned: some sessions were signed with another secret key")
        return 0
    return len(_delete_guests(old, gone))


def _prune_untouched_guests() -> int:
    """Delete guests who were dealt a game and never acted, as a disguised crawler does."""
    lately = timezone.now() - UNTOUCHED_GRACE
    games = Game.objects.filter(player=OuterRef("pk"))
    untouched = _guests_without_history().filter(
        ~Exists(games.filter(log.has_entries())),
        ~Exists(Destination.objects.filter(player=OuterRef("pk"))),
        ~Exists(FirstTry.objects.filter(player=OuterRef("pk"))),
        ~Exists(Invitee.objects.filter(player=OuterRef("pk"))),
        ~Exists(Variation.objects.filter(author=OuterRef("pk"))),
        ~Exists(games.filter(started_at__gt=lately - F("seen_after"))),
        preferences={},
        successor=None,  # one who signed up stays, so that their other devices can be told
        date_joined__lt=lately,
    )
    first_joined = untouched.aggregate(first=Min("date_joined"))["first"]
    if first_joined is None:
        return 0
    gone = _delete_guests(untouched, untouched.values_list("pk", flat=True))
    delete_sessions(gone, first_joined)
    return len(gone)


def _delete_guests(deletable: QuerySet[User], pks: Iterable[int]) -> set[int]:
    """Check again that each is `deletable`, and return the keys of those deleted."""
    gone: set[int] = set()

    def delete(batch: tuple[int, ...]) -> None:
        removing.remove_imports(Game.objects.filter(player__in=deletable.filter(pk__in=batch)))
        with transaction.atomic():
            guests = list(deletable.filter(pk__in=batch).values_list("pk", flat=True))
            games = Game.objects.filter(player__in=guests)
            deals = list(games.values_list("deal_id", flat=True))
            games.delete()
            User.objects.filter(pk__in=guests).delete()
            dealing.delete_unused(deals)
        gone.update(guests)

    try_each(map(tuple, batches(sorted(pks), _BATCH)), delete)
    return gone


def _guests_without_history() -> QuerySet[User]:
    """Guests who only ever played alone, and never won."""
    games = Game.objects.filter(player=OuterRef("pk"))
    return User.objects.filter(
        ~Exists(games.filter(mode__in=modes.where(alone=False))),
        ~Exists(games.filter(outcome=Game.Outcome.WON)),
        ~Exists(Seat.objects.filter(player=OuterRef("pk"))),
        ~Exists(Seat.objects.filter(ghost__player=OuterRef("pk"))),
        ~Exists(Remark.objects.filter(player=OuterRef("pk"))),
        ~Exists(Report.objects.filter(reporter=OuterRef("pk"))),
        ~Exists(Latecomer.objects.filter(player=OuterRef("pk"))),
        ~Exists(Race.objects.filter(host=OuterRef("pk"))),
        ~Exists(Member.objects.filter(player=OuterRef("pk"))),
        ~Exists(Entrant.objects.filter(player=OuterRef("pk"))),
        ~Exists(Event.objects.filter(organiser=OuterRef("pk"))),
        ~Exists(Reminder.objects.filter(player=OuterRef("pk"))),
        is_guest=True,
    )


def _guests_with_sessions() -> set[int | None]:
    """Raises `BadSignature`, where Django would take the session for an empty one."""
    store = SessionStore()
    sessions = Session.objects.values_list("session_data", flat=True).iterator()
    return {
        signing.loads(data, salt=store.key_salt, serializer=store.serializer).get(GUEST_SESSION_KEY)
        for data in sessions
    }
