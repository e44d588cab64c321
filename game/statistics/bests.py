"""A player's bests before a win, to compare it with."""

from typing import NamedTuple

from django.db.models import Min, Q

from game.play import modes
from game.play.models import Result


class Bests(NamedTuple):
    """None if there is no win to compare with."""

    time_ms: int | None = None
    moves: int | None = None


def bests_before(result: Result) -> Bests:
    """A ranked win is compared with those of as many suits, and practice with the same deal.

    A clean win is measured against clean wins only.
    """
    game = result.game
    if not game.rules.own_bests or game.position is not None:
        return Bests()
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
    return Bests(*wins.aggregate(fastest=Min("time_ms"), fewest=Min("moves")).values())
