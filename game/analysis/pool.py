"""Keeping a stock of secret deals that are solved and graded. `game.play.dealing` draws on it."""

from collections import Counter
from itertools import product

import msgspec

from game.engine import deals, seeds
from game.engine.cards import SUIT_COUNTS
from game.mind.grading import grade
from game.mind.solver.search import shorten, solve
from game.play.models import Deal

POOL_SIZE = 15  # of each grade, for each number of suits
_SECONDS = 2  # short, since a review that arrives meanwhile has to wait


def top_up() -> bool:
    """Try one more deal with the suits of the lowest stock. False if every stock is full."""
    stock = Counter(Deal.objects.filter(pooled=True).values_list("suits", "grade"))
    suits, lowest = min(product(SUIT_COUNTS, Deal.Grade.values), key=stock.__getitem__)
    if stock[suits, lowest] >= POOL_SIZE:
        return False
    seed = seeds.pick_seed()
    board = deals.deal(seed, suits)
    # Grading is the quicker, so a deal that is not needed is never solved.
    graded = grade(board)
    if stock[suits, graded] < POOL_SIZE and (win := solve(board, _SECONDS)):
        Deal.objects.create(
            seed=seed,
            fingerprint=seeds.fingerprint(seed),
            suits=suits,
            solution=msgspec.to_builtins(shorten(board, win, _SECONDS)),
            grade=graded,
            pooled=True,
        )
    return True
