"""How a solo win compares with its player's earlier ones."""

from typing import NamedTuple

from django.db.models import Max, Min, Q

from game.play import modes
from game.play.models import Result


class Best(NamedTuple):
    earlier: int | None
    beaten: bool


class Bests(NamedTuple):
    first_win: bool
    time_ms: Best
    moves: Best
    score: Best


def bests_before(result: Result) -> Bests | None:
    """A ranked win is compared with those of as many suits, and practice with the same deal.

    A clean win is measured against clean wins only.
    """
    game = result.game
    comparable = game.rules.own_bests and game.position is None and game.player_id
    if not (comparable and result.won) or result.voided:
        return None
    wins = Result.objects.filter(
        Q(ranked=True, game__deal__suits=game.deal.suits)
        if result.ranked
        else Q(game__deal=game.deal, game__position__isnull=True),
        Q() if result.assisted else Q(assisted=False),
        won=True,
        voided=False,
        game__mode__in=modes.where(own_bests=True),
        game__player=game.player_id,
        game__ended_at__lt=game.ended_at,
    )
    time_ms, moves, score = wins.aggregate(
        fastest=Min("time_ms"),
        fewest=Min("moves"),
        highest=Max("score", filter=Q(scoring_version=result.scoring_version)),
    ).values()
    return Bests(
        first_win=moves is None,
        time_ms=Best(time_ms, time_ms is not None and result.time_ms < time_ms),
        moves=Best(moves, moves is not None and result.moves < moves),
        score=Best(score, score is not None and result.score > score),
    )
