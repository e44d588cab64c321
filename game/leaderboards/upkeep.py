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
from game.batches import KEYS_IN_A_QUERY, batches
from game.fault_isolation import try_each
from game.holds import checking
from game.internals.prepared import prepared
from game.leaderboards.derive import bulk, race_counts, ratings, standings
from game.leaderboards.models import Pending, RatingChange, Standing, Tally
from game.leaderboards.tables import utc_today
from game.play.models import Result
from game.races.models import Race, Seat

# SQLite has no queue for writers. A blocked writer tries again after about as long as it has
# already waited, and at least every 0.1 s, so a pause of that length lets it in.
_GAP_SECONDS = 0.11
_BATCH = 100


def result_changed(result: Result) -> None:
    """Call after voiding, holding or restoring a result."""
    if result.game.player_id:
        queue(Pending.Kind.PLAYER, [result.game.player_id])
    rated = Race.objects.filter(seats__game=result.game, rated=True)
    queue(Pending.Kind.RACE, rated.values_list("pk", flat=True))


def places_changed(result: Result) -> None:
    """Call after voiding or restoring a result, which may give its race another winner."""
    rivals = Seat.objects.filter(race__seats__game=result.game, race__ranked=True).exclude(
        player=None
    )
    queue(Pending.Kind.PLAYER, rivals.values_list("player", flat=True))


def player_changed(player: User) -> None:
    """Call after banning or unbanning a player, or changing which games are theirs."""
    queue(Pending.Kind.PLAYER, [player.pk])


def queue(kind: Pending.Kind, subjects: Iterable[int]) -> None:
    bulk.insert(Pending, ("kind", "subject"), [(kind.value, pk) for pk in subjects])


def sweep() -> None:
    if _any_pending():
        catch_up()
        finish_rerating()
    drop_expired_rows()


def catch_up() -> None:
    """Apply every pending change. Call it before reading a table, with no row locked."""
    pending = _pending()
    # A game is queued for screening no later than for the tables, so none of these is missed.
    if pending and checking.catch_up():
        pending = _pending()  # holding a result queues more work
        checking.catch_up()
    for batch in batches(pending, _BATCH):
        with _locked():
            _process(list(Pending.objects.filter(pk__in=batch)))


@prepared
def _any_pending() -> QuerySet[Pending]:
    return Pending.objects.all()[:1]


@prepared
def _pending() -> QuerySet[Pending, int]:
    prompt = Pending.objects.exclude(kind=Pending.Kind.ONWARD)
    return prompt.order_by("pk").values_list("pk", flat=True)


def finish_rerating() -> None:
    """Finish any re-rating that was too long for one transaction."""
    onward = Pending.objects.filter(kind=Pending.Kind.ONWARD)
    while onward.exists():
        with _locked_then_yielding():
            if not _process(list(onward.all())):
                return


def rebuild() -> None:
    """Derive everything afresh, in short transactions, so that the site can go on serving."""
    with _locked():
        RatingChange.objects.exclude(seat__in=Seat.objects.filter(race__rated=True)).delete()
    for suits, races in ratings.rated_races(Race.objects.all()).items():
        for stretch in batches(races, ratings.STRETCH):
            with _locked_then_yielding():
                ratings.rate_stretch(suits, stretch)
        queue(Pending.Kind.RACE, [races[-1][1]])  # and those that have ended meanwhile
    players = {
        *User.objects.values_list("pk", flat=True),
        *Tally.objects.values_list("player_id", flat=True),
        *Standing.objects.values_list("player_id", flat=True).distinct(),
    }
    for batch in batches(sorted(players), _BATCH):
        with _locked_then_yielding():
            standings.recount(batch, utc_today())
    catch_up()
    finish_rerating()


def drop_expired_rows() -> None:
    """Delete the rows of past days and weeks. Nobody reads them, so it can go in batches."""
    while batch := _expired(utc_today()):
        with _locked_then_yielding():
            Standing.objects.filter(pk__in=batch).delete()


@prepared
def _expired(today: date) -> QuerySet[Standing, int]:
    return Standing.objects.filter(expires__lte=today).values_list("pk", flat=True)[
        :KEYS_IN_A_QUERY
    ]


def _process(pending: list[Pending]) -> bool:
    """False if an item failed. That item stays pending, and the others are still applied."""
    try:
        _derive(*pending)
    except Exception:
        return not try_each(pending, _derive)
    return True


@transaction.atomic
def _derive(*pending: Pending) -> None:
    def subjects(*kinds: Pending.Kind) -> set[int]:
        return {item.subject for item in pending if item.kind in kinds}

    today = utc_today()
    racers, onward = ratings.rate_races(subjects(Pending.Kind.RACE, Pending.Kind.ONWARD))
    Pending.objects.bulk_create(Pending(kind=Pending.Kind.ONWARD, subject=pk) for pk in onward)
    for batch in batches(sorted(racers)):
        standings.update_rating_tables(batch, today)
    out_of_order = standings.add_games(subjects(Pending.Kind.GAME), today)
    race_counts.store_for_games(subjects(Pending.Kind.GAME))
    for batch in batches(sorted(out_of_order | subjects(Pending.Kind.PLAYER))):
        standings.recount(batch, today)
    Pending.objects.filter(pk__in=[item.pk for item in pending]).delete()


@contextmanager
def _locked() -> Iterator[None]:
    with transaction.atomic():
        advisory_locks.lock(advisory_locks.LEADERBOARDS)
        yield


@contextmanager
def _locked_then_yielding() -> Iterator[None]:
    began = time.monotonic()
    with _locked():
        yield
    if connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, _GAP_SECONDS))
