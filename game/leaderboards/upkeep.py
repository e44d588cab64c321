"""Keeping the derived tables in step with the stored games.

A transaction that changes a result only adds a `Pending` row, so it waits for nobody and cannot
deadlock on a table. The work is done once it has committed, by one process at a time. If that
process dies first, or finds another at work, the next reader or sweep does it.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from game import advisory_locks
from game.accounts.models import User
from game.engine.cards import SUIT_COUNTS
from game.leaderboards.derive import bulk, ratings, standings
from game.leaderboards.models import Pending, Standing, Tally
from game.leaderboards.tables import utc_today
from game.play.models import Result
from game.races.models import Race

# SQLite keeps no queue: a waiting writer looks again every 0.1 s, and must find a gap.
_GAP_SECONDS = 0.11


def result_changed(result: Result) -> None:
    """Call after voiding or restoring a result."""
    if result.game.player_id:
        queue(Pending.Kind.PLAYER, [result.game.player_id])
    rated = Race.objects.filter(seats__game=result.game, rated=True)
    queue(Pending.Kind.RACE, rated.values_list("pk", flat=True))


def player_changed(player: User) -> None:
    """Call after banning or unbanning a player, or changing which games are theirs."""
    queue(Pending.Kind.PLAYER, [player.pk])


def queue(kind: Pending.Kind, subjects: Iterable[int]) -> None:
    if Pending.objects.bulk_create([Pending(kind=kind, subject=pk) for pk in subjects]):
        transaction.on_commit(_take_in_unless_busy, robust=True)


def catch_up() -> None:
    """Take in whatever is pending now. Call it before reading, and with no row locked."""
    for batch in bulk.batches(Pending.objects.values_list("pk", flat=True)):
        with _alone():
            _take_in(list(Pending.objects.filter(pk__in=batch)))


def rebuild() -> None:
    """Derive everything afresh, in short transactions, so that the site can go on serving."""
    for suits in SUIT_COUNTS:
        with _alone_then_giving_way():
            ratings.rate_all(suits)
    players = [
        *User.objects.values_list("pk", flat=True),
        *Tally.objects.values_list("player_id", flat=True),
        *Standing.objects.values_list("player_id", flat=True).distinct(),
    ]
    for batch in bulk.batches(players):
        with _alone_then_giving_way():
            standings.recount(batch, utc_today())
    catch_up()


def drop_expired_rows() -> None:
    expired = Standing.objects.filter(expires__lte=utc_today())
    if expired.exists():
        with _alone():
            expired.delete()


def _take_in_unless_busy() -> None:
    """This runs on the thread that stores everyone's moves, which must not wait for a rebuild."""
    if Pending.objects.exists():
        with transaction.atomic():
            if advisory_locks.lock_if_free(advisory_locks.LEADERBOARDS):
                _take_in(list(Pending.objects.order_by("pk")[: bulk.BATCH]))


def _take_in(pending: list[Pending]) -> None:
    def subjects(kind: Pending.Kind) -> set[int]:
        return {item.subject for item in pending if item.kind == kind}

    today = utc_today()
    for batch in bulk.batches(ratings.rate_races(subjects(Pending.Kind.RACE))):
        standings.list_ratings(batch, today)
    disordered = standings.add_games(subjects(Pending.Kind.GAME), today)
    for batch in bulk.batches(disordered | subjects(Pending.Kind.PLAYER)):
        standings.recount(batch, today)
    Pending.objects.filter(pk__in=[item.pk for item in pending]).delete()


@contextmanager
def _alone() -> Iterator[None]:
    with transaction.atomic():
        advisory_locks.lock(advisory_locks.LEADERBOARDS)
        yield


@contextmanager
def _alone_then_giving_way() -> Iterator[None]:
    began = time.monotonic()
    with _alone():
        yield
    if connection.vendor == "sqlite" and time.monotonic() - began > _GAP_SECONDS:
        time.sleep(_GAP_SECONDS)
