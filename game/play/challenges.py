"""Playing a deal whose seed someone typed or sent."""

from django.db import transaction

from game.accounts.models import User
from game.play import dealing, log, starting
from game.play.models import Game


@transaction.atomic
def start_from_seed(player: User, seed: str, suits: int) -> Game:
    """Raises `Refused` if it is the seed of a secret deal, unless its one player gave it away."""
    deal = dealing.typed_deal(seed, suits)
    if deal.secret:
        solo_games = log.load(log.games().filter(deal=deal, mode=Game.Mode.SOLO))
        if any(state.seed_shown for _, state in solo_games):
            dealing.reveal(deal)
    return starting.start_practice(player, deal)
