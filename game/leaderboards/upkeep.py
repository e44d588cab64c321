"""Keeping the derived tables in step with the stored games.

A transaction that changes a result only adds a `Pending` row, so it waits for nobody and cannot
deadlock on a table. The next reader or sweep does the work, one process at a time.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date

from django.db import connection, transaction
from django.db.models import QuerySet

from game import advisory_locks
from game.accounts.models import User
from game.batches import batches
from game.holds import checking
from game.internals.prepared import prepared
from game.leaderboards.derive import bulk, ratings, standings
from game.leaderboards.models import Pending, RatingChange, Standing, Tally
from game.leaderboards.tables import utc_today
from game.play.models import Result
from game.races.models import Race, Seat
from game.sweeping import each_apart

# SQLite keeps no queue. A writer that has waited for so long looks again within as long, and at
# least every 0.1 s, and must then find a gap.
_GAP_SECONDS = 0.11
_TAKEN_AT_ONCE = 100


def result_changed(result: Result) -> None:
    """Call after voiding, holding or restoring a result."""
    if result.game.player_id:
        queue(Pending.Kind.PLAYER, [result.game.player_id])
    rated = Race.objects.filter(seats__game=result.game, rated=True)
    queue(Pending.Kind.RACE, rated.values_list("pk", flat=True))


def player_changed(player: User) -> None:
    """Call after banning or unbanning a player, or changing which games are theirs."""
    queue(Pending.Kind.PLAYER, [player.pk])


def queue(kind: Pending.Kind, subjects: Iterable[int]) -> None:
    Pending.objects.bulk_create([Pending(kind=kind, subject=pk) for pk in subjects])


def sweep() -> None:
    if _any_pending():
        catch_up()
        rate_onward()
    drop_expired_rows()


def catch_up() -> None:
    """Take in whatever is pending now. Call it before reading, and with no row locked."""
    pending = _pending()
    # A game is queued for screening no later than for the tables, so none of these is missed.
    if pending and checking.catch_up():
        pending = _pending()  # with the recounts for what was held
        checking.catch_up()
    for batch in batches(pending, _TAKEN_AT_ONCE):
        with _alone():
            _take_in(list(Pending.objects.filter(pk__in=batch)))


@prepared
def _any_pending() -> QuerySet[Pending]:
    return Pending.objects.all()[:1]


@prepared
def _pending() -> QuerySet[Pending, int]:
    prompt = Pending.objects.exclude(kind=Pending.Kind.ONWARD)
    return prompt.order_by("pk").values_list("pk", flat=True)


def rate_onward() -> None:
    """Go on with any re-rating that was too long for one transaction, to its end."""
    onward = Pending.objects.filter(kind=Pending.Kind.ONWARD)
    while onward.exists():
        with _alone_then_giving_way():
            if not _take_in(list(onward.all())):
                return


def rebuild() -> None:
    """Derive everything afresh, in short transactions, so that the site can go on serving."""
    with _alone():
        RatingChange.objects.exclude(seat__in=Seat.objects.filter(race__rated=True)).delete()
    for suits, races in ratings.rated_races(Race.objects.all()).items():
        for stretch in batches(races, ratings.STRETCH):
            with _alone_then_giving_way():
                ratings.rate_stretch(suits, stretch)
        queue(Pending.Kind.RACE, [races[-1][1]])  # and those that have ended meanwhile
    players = {
        *User.objects.values_list("pk", flat=True),
        *Tally.objects.values_list("player_id", flat=True),
        *Standing.objects.values_list("player_id", flat=True).distinct(),
    }
    for batch in batches(sorted(players), _TAKEN_AT_ONCE):
        with _alone_then_giving_way():
            standings.recount(batch, utc_today())
    catch_up()
    rate_onward()


def drop_expired_rows() -> None:
    """Nobody reads them, so they may go a batch at a time."""
    while batch := _expired(utc_today()):
        with _alone_then_giving_way():
            Standing.objects.filter(pk__in=batch).delete()


@prepared
def _expired(today: date) -> QuerySet[Standing, int]:
    return Standing.objects.filter(expires__lte=today).values_list("pk", flat=True)[: bulk.BATCH]


def _take_in(pending: list[Pending]) -> bool:
    """False if something could not be derived. That stays pending, and holds back nothing else."""
    try:
        _derive(*pending)
    except Exception:
        return not each_apart(pending, _derive)
    return True


@transaction.atomic
def _derive(*pending: Pending) -> None:
    def subjects(*kinds: Pending.Kind) -> set[int]:
        return {item.subject for item in pending if item.kind in kinds}

    today = utc_today()
    racers, onward = ratings.rate_races(subjects(Pending.Kind.RACE, Pending.Kind.ONWARD))
    Pending.objects.bulk_create(Pending(kind=Pending.Kind.ONWARD, subject=pk) for pk in onward)
    for batch in bulk.batches(racers):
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
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, _GAP_SECONDS))
