"""The one thing to offer the player of a solo game that was lost."""

from typing import Literal

from game.play import modes
from game.play.models import Game

_FEWEST_MOVES_TO_LEARN_FROM = 10


def after_loss(game: Game) -> Literal["new_game", "same_deal", "coach"]:
    """A deal that can be won is worth a second try. After that, the coach is more use."""
    if game.result.moves < _FEWEST_MOVES_TO_LEARN_FROM or game.result.voided:
        return "new_game"
    earlier = game.deal.games.filter(
        player=game.player_id, mode__in=modes.where(alone=True), pk__lt=game.pk
    )
    winnable = game.position is None and game.deal.solution is not None
    return "same_deal" if winnable and not earlier.exists() else "coach"
