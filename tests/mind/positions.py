"""Boards that the tests of the advice, the solver and the bots share."""

import random
from functools import reduce

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.mind.tables import see, steps
from tests.support.boards import board


def wins(start, actions):
    return reduce(rules.apply, actions, start).won


def random_line(start, rng):
    """Moves up to a new card, which no network's weights affect. None if they lead to none."""
    now, line = start, []
    while now.face_up() <= start.face_up():
        moves = [Move(*step) for step in steps(see(now), all_splits=False)]
        may_deal = rules.why_not_deal(now) is None
        if len(line) > 12 or not (moves or may_deal):
            return None
        deals = may_deal and (not moves or len(line) > 5)
        line.append(DealRow() if deals else rng.choice(moves))
        now = rules.apply(now, line[-1])
    return line


def random_decisions(start, rng):
    """A game of such lines, each with its board."""
    while line := random_line(start, rng):
        yield start, line
        start = reduce(rules.apply, line, start)


def with_hidden_cards_swapped(original, seed=0):
    hidden = sorted(set(range(len(original.deck))) - original.face_up())
    deck = list(original.deck)
    for card, other in zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True):
        deck[card] = original.deck[other]
    return original._replace(deck=tuple(deck))


# An endgame that `GOOD` keeps winnable, and that `BLUNDER` loses although moves remain.
FORK = board(
    *("2S QS | 8S", "7S 2S | 5S", "QS 9S | JS", "AS TS | 5S", "6S 4S | JS"),
    *("KS TS | 3S", "9S | AS", "7S | KS", "3S | 6S", "8S | 4S"),
    runs=6,
)
GOOD, BLUNDER, TOO_LATE = Move(1, 1, 8), Move(3, 1, 8), Move(5, 1, 9)

# The deal leaves a table that is proven dead, but has more idle moves than any search can list.
LAST_DEAL = board(
    "8S 6S 8H 9S 6S | QS KH QH JH 2H AH TH",
    "JH 7H KS 5S | 7S 6S 5S 4S 3S 2S AS AS 8S 7H 6H QH",
    "AH | KS QS JS 3H 2S AH KH TS",
    "4H TH 5S 9H JH | KS QS JS TS 9S 8S",
    "4H 5H 4H",
    "3H KH AH | 7S 6H 5H 5S 4S 3S",
    "QS 3S | QH 3H 2H 6S",
    "8S 6H 7S | 9S JS AS 2H",
    "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H 2S AS 3S",
    "7S 9H 8H JS TH 9H",
    stock="9S KS 4S 4S TS 5H TS 2S 7H 8H",
)
DEAD_END = rules.apply(LAST_DEAL, DealRow())
