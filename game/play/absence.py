"""Tracking whether a player has their game open. A solo game's clock stops while they are away."""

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
# The closing of a page is stored up to this much later, so an absence may be longer than it looks.
LEAVING_NOTED_WITHIN = timedelta(seconds=1)


def time_gone(game: Game, state: LogState, now: datetime) -> timedelta:
    """How long the player has been away from a solo game. Zero up to `LONGEST_BREAK`."""
    if not game.rules.pauses or game.ended_at:
        return timedelta()
    last_act = timedelta(milliseconds=state.last_ms) + game.time_away
    gone = now - game.started_at - max(game.seen_after, last_act)
    return gone if gone > LONGEST_BREAK else timedelta()


def take_off_clock(game: Game, state: LogState, now: datetime) -> None:
    """Add the player's absence, if any, to `time_away`. The game's row must be locked."""
    if gone := time_gone(game, state, now):
        game.time_away += gone
        game.seen_after = now - game.started_at
        game.save(update_fields=["time_away", "seen_after"])
        announce(game_topic(game.pk))


def arrive(game: Game) -> None:
    """Call when the player opens the game's page or socket."""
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
