"""Whether a game's player is there. A solo game's clock stands still while they are not."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DurationField, ExpressionWrapper, F, Value
from django.utils import timezone

from game.changes import announce, game_topic
from game.play import log
from game.play.models import Game
from game.play.state import LogState

HEARTBEAT = timedelta(seconds=15)
LONGEST_BREAK = timedelta(minutes=1)
# A closed page is noted this much later at most, so an absence may be longer than it looks.
LEAVING_NOTED_WITHIN = timedelta(seconds=1)


def time_gone(game: Game, state: LogState, now: datetime) -> timedelta:
    """For how long a solo game has been left, or zero if that is no more than a break."""
    if not game.rules.pauses or game.ended_at:
        return timedelta()
    last_act = timedelta(milliseconds=state.last_ms) + game.time_away
    gone = now - game.started_at - max(game.seen_after, last_act)
    return gone if gone > LONGEST_BREAK else timedelta()


def take_off_clock(game: Game, state: LogState, now: datetime) -> None:
    """Close an absence, if there is one. The game's row must be locked."""
    if gone := time_gone(game, state, now):
        game.time_away += gone
        game.seen_after = now - game.started_at
        game.save(update_fields=["time_away", "seen_after"])
        announce(game_topic(game.pk))


def arrive(game: Game) -> None:
    """A page of its player has opened the game."""
    unseen_for = timezone.now() - game.started_at - game.seen_after
    if game.ended_at or unseen_for < HEARTBEAT:
        return
    with transaction.atomic():
        for locked in log.games().select_for_update(of=["self"], no_key=True).filter(pk=game.pk):
            take_off_clock(locked, log.state_of(locked), timezone.now())
        mark_seen([game.pk])


@transaction.atomic
def mark_seen(game_pks: Collection[int]) -> None:
    # A game that is locked is being played or ended, and waiting for it could deadlock.
    free = Game.objects.filter(pk__in=game_pks, ended_at=None).select_for_update(
        skip_locked=True, no_key=True
    )
    so_far = ExpressionWrapper(Value(timezone.now()) - F("started_at"), DurationField())
    Game.objects.filter(pk__in=free.values("pk")).update(seen_after=so_far)
