"""Ending a game. Its last entry, its packed log and its result commit together, once."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game.changes import announce, game_topic
from game.engine.scoring import SCORING_VERSION
from game.internals.prepared import prepared
from game.play import absence, dealing, log, packing
from game.play.models import Game, Result
from game.play.state import LogEntry, LogState, is_assisted, is_ranked

# Sent with `result`, inside the transaction that stores it.
result_recorded = Signal()


@transaction.atomic
def append_last(last: log.NewEntry, state: LogState) -> bool:
    """Store the entry that leads to the final `state`, unless another got there first."""
    if not log.append([last]):
        return False
    [game] = log.games_by_key([last.game_pk])
    _pack(game, log.entries_of(game), state)
    record(game, state, state.status, last.received_at)
    return True


@transaction.atomic
def end(game_pk: int, outcome: Game.Outcome) -> None:
    """End a game from outside, at its deadline or for a new one. Does nothing if it has ended."""
    for stored in log.read(_lock_unfinished(game_pk)):
        game, state, now = stored.game, stored.replay(), timezone.now()
        _pack(game, stored.entries, state)
        absence.take_off_clock(game, state, now)
        record(game, state, state.status if state.over else outcome, min(now, game.deadline or now))


@prepared
def _lock_unfinished(game_pk: int) -> QuerySet[Game]:
    return log.games().select_for_update(of=["self"]).filter(pk=game_pk, ended_at=None)


def _pack(game: Game, entries: list[LogEntry], final: LogState) -> None:
    if entries:
        log.store_packed(game.pk, len(entries), packing.pack(entries, final))


def record(game: Game, state: LogState, outcome: str, moment: datetime) -> None:
    """Store the outcome and the result. The transaction must have locked or made the game."""
    game.outcome, game.ended_at = outcome, moment
    game.save(update_fields=["outcome", "ended_at"])
    if game.rules.alone:
        dealing.reveal(game.deal)
    result = Result.objects.create(
        game=game,
        won=state.cards.board.won,
        ranked=is_ranked(game, state),
        assisted=is_assisted(game, state),
        paused=state.was_paused or bool(game.time_away),
        time_ms=state.clock_ms(game.ms_since_start(moment)),
        moves=state.cards.moves,
        score=state.cards.score,
        scoring_version=SCORING_VERSION,
        runs=len(state.cards.board.runs),
    )
    result_recorded.send(sender=Result, result=result)
    announce(game_topic(game.pk))
