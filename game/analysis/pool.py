"""Keeping a stock of secret deals that are solved and graded. `game.play.dealing` draws on it."""

import msgspec
from django.db.models import Count

from game.engine import deals, seeds
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.play.models import Deal
from game.solver.grading import grade
from game.solver.search import shorten, solve

POOL_SIZE = 30  # for each number of suits
_SECONDS = 2  # short, since a review that arrives meanwhile has to wait


def top_up() -> bool:
    """Try one more deal where the pool is lowest. False if it is full."""
    counts = dict(Deal.objects.filter(pooled=True).values_list("suits").annotate(Count("pk")))
    suits = min(SUIT_COUNTS, key=lambda suits: counts.get(suits, 0))
    if counts.get(suits, 0) >= POOL_SIZE:
        return False
    _add_if_solved(seeds.pick_seed(), suits)
    return True


def _add_if_solved(seed: str, suits: SuitCount) -> None:
    board = deals.deal(seed, suits)
    if win := solve(board, _SECONDS):
        Deal.objects.create(
            seed=seed,
            fingerprint=seeds.fingerprint(seed),
            suits=suits,
            solution=msgspec.to_builtins(shorten(board, win, _SECONDS)),
            grade=grade(board),
            pooled=True,
        )
