"""Boards that the tests of the advice, the solver and the bots share."""

import random
from functools import reduce

from game.engine import rules
from game.engine.actions import Move
from tests.support.boards import board


def wins(start, actions):
    return reduce(rules.apply, actions, start).won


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
