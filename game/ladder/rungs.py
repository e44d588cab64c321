"""The ladder's order, which is the cast's."""

from datetime import timedelta
from itertools import pairwise

from game.engine.cards import SUIT_COUNTS
from game.play.cast import CAST

TIME_LIMIT = timedelta(minutes=20)  # the same on every rung, so that a beginner can finish

ABOVE = dict(pairwise(CAST))
BELOW = {upper: lower for lower, upper in ABOVE.items()}
STARTS = [next(bot for bot in CAST if bot.suits == suits) for suits in SUIT_COUNTS]


def levels_at(suits: int) -> list[str]:
    return list(dict.fromkeys(bot.level for bot in CAST if bot.suits == suits))
