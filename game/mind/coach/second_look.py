"""A second look at a line that turned a card, before the player is blamed for it.

The coach's own line is often still open afterwards. Looking one card ahead, it would count that
line at the network's first opinion in the player's case, and at its tried worth in its own. The
difference would be called a mistake, and come back as luck at the next decision.
"""

from math import exp
from statistics import fmean

from game.engine.board import Board
from game.mind.coach.stretches import Stretch
from game.mind.search.deliberation import HASTY, Deliberation, log_odds

# Both in log-odds. The first is what picking the best of several rough estimates adds to one.
_BENEFIT_OF_DOUBT = 0.02
_WORTH_A_LOOK = 0.05
_LINES = 5000
_IMAGINED = (0.25, 0.75)  # how far up the ranks of the unseen cards


def on_appeal(stretch: Stretch, played: float, best: float) -> float:
    """The estimate for the line that was `played`, which can only rise."""
    if log_odds(best) - log_odds(played) > _WORTH_A_LOOK:
        played = min(played + max(_overlooked(stretch), 0), 1)
    raised = played * exp(_BENEFIT_OF_DOUBT)
    return raised / (raised + 1 - played)


def _overlooked(stretch: Stretch) -> float:
    """What looking past one more card adds. Not in log-odds, where one sure win outweighs all."""
    boards = {_imagine(stretch, share) for share in _IMAGINED}
    looks = [Deliberation(board, _LINES, stretch.end.seen, HASTY) for board in boards]
    return fmean(look.estimate() - look.chance_after(look.table, deals=False) for look in looks)


def _imagine(stretch: Stretch, share: float) -> Board:
    """The board after the line, with the cards that were unseen before it put in a set order."""
    board, before, after = stretch.end.board, stretch.start.seen, stretch.end.seen
    places = [*sorted(after - before), *sorted(set(range(len(board.deck))) - after)]
    cards = sorted(board.deck[place] for place in places)
    first = int(share * len(cards))
    laid = dict(zip(places, cards[first:] + cards[:first], strict=True))
    return board._replace(deck=tuple(laid.get(*known) for known in enumerate(board.deck)))
