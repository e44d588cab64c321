"""Flagging ranked games that were played faster than a person can.

Pace is taken from the start of the game, never between two moves, so moves that arrive together
after a stall cannot raise it. It is taken only when a new card shows, which leaves out the
one-click finish. Undone moves do not count, since a held key repeats very fast.
"""

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver

from game.engine.actions import DealRow, Move, Undo
from game.leaderboards.upkeep import games_counted
from game.moderation.models import FastGame
from game.play import log
from game.play.models import Game, Result
from game.play.state import LogState
from game.prepared import prepared
from game.sweeping import each_apart

MIN_MOVES = 40
HUMAN_MS_PER_MOVE = 250


@receiver(games_counted)
def look_at_results(games: set[int], **_: object) -> None:
    """After the commit, so that nothing here can hold the write lock or undo the tables."""
    transaction.on_commit(lambda: each_apart(_long_ranked_results(games), flag_if_too_fast))


@prepared
def _long_ranked_results(games: set[int]) -> QuerySet[Result]:
    return Result.objects.filter(game__in=games, ranked=True, moves__gte=MIN_MOVES, game__bot="")


def flag_if_too_fast(result: Result) -> None:
    if sprint := _longest_sprint(result.game):
        moves, time_ms = sprint
        FastGame.objects.get_or_create(result=result, defaults={"moves": moves, "time_ms": time_ms})


def _longest_sprint(game: Game) -> tuple[int, int] | None:
    """The most moves that were made from the start at an inhuman pace, and their time."""
    if not game.entries.filter(seq__gte=MIN_MOVES, at_ms__lt=F("seq") * HUMAN_MS_PER_MOVE).exists():
        return None  # nearly every game, without replaying it
    sprint, moves, state = None, 0, LogState.opening(game)
    for line in log.lines_of(game):
        seen, state = len(state.cards.seen), state.after(line)
        moves += isinstance(line.event, Move | DealRow) - isinstance(line.event, Undo)
        showed_card = len(state.cards.seen) > seen
        if showed_card and moves >= MIN_MOVES and state.last_ms < moves * HUMAN_MS_PER_MOVE:
            sprint = moves, state.last_ms
    return sprint
