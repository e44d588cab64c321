"""A second look at a line that turned a card, before the player is blamed for it.

The coach's own line can often still be played afterwards. Looking only one card ahead, the coach
would value that line by the network alone after the player's line, but with lookahead as its own
choice. The difference would be called a mistake, and come back as luck at the next decision.
"""

from math import exp
from statistics import fmean

from game.engine.board import Board
from game.mind.coach.stretches import Stretch
from game.mind.levels import Level, Lookahead
from game.mind.search.analysis import PositionAnalysis, log_odds

# In log-odds. The coach's line is the best of several rough estimates, which flatters it this much.
_BENEFIT_OF_DOUBT = 0.02
_WORTH_A_LOOK = 0.05  # a smaller loss gets no second look
_LEVEL = Level(5000, lookahead=Lookahead(contenders=14, lines=140))
_IMAGINED = (0.25, 0.75)  # which unseen cards stand in for the new one, as quantiles of rank


def second_look(stretch: Stretch, played: float, best: float) -> float:
    """The estimate for the line that was `played`, which can only rise."""
    if log_odds(best) - log_odds(played) > _WORTH_A_LOOK:
        played = min(played + max(_overlooked(stretch), 0), 1)
    raised = played * exp(_BENEFIT_OF_DOUBT)
    return raised / (raised + 1 - played)


def _overlooked(stretch: Stretch) -> float:
    """The chance that looking one card further adds. In log-odds, one sure win would swamp it."""
    boards = {_imagine(stretch, share) for share in _IMAGINED}
    looks = [PositionAnalysis(board, _LEVEL, stretch.end.seen) for board in boards]
    return fmean(look.estimate() - look.chance_after(look.table, deals=False) for look in looks)


def _imagine(stretch: Stretch, share: float) -> Board:
    """The board after the line, with the cards that were unseen before it in a fixed order."""
    board, before, after = stretch.end.board, stretch.start.seen, stretch.end.seen
    places = [*sorted(after - before), *sorted(set(range(len(board.deck))) - after)]
    cards = sorted(board.deck[place] for place in places)
    first = int(share * len(cards))
    laid = dict(zip(places, cards[first:] + cards[:first], strict=True))
    return board._replace(deck=tuple(laid.get(*known) for known in enumerate(board.deck)))
