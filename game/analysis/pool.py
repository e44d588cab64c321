"""Keeping a stock of secret deals that are solved and graded. `game.play.dealing` draws on it.

A web process stores the first deals, so only grading and solving load numba.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import product

import msgspec

from game.analysis.compiler import SolvedDeal
from game.engine import deals, seeds
from game.engine.actions import DealRow, Move
from game.engine.cards import SUIT_COUNTS
from game.play.models import Deal

POOL_SIZE = 15  # of each grade, for each number of suits
_SECONDS = 2  # short, since a review that arrives meanwhile has to wait


def has_every_suit_count() -> bool:
    return _stocked_suits() == set(SUIT_COUNTS)


def _stocked_suits() -> set[int]:
    return set(Deal.objects.filter(pooled=True).values_list("suits", flat=True))


def add_first_deals(found: Iterable[SolvedDeal]) -> None:
    """For each number of suits that the pool has none of. Grading waits for the bots."""
    stocked = _stocked_suits()
    Deal.objects.bulk_create(_pooled(one) for one in found if one.suits not in stocked)


def top_up() -> bool:
    """Finish a first deal, or try one more for the lowest stock. False if every stock is full."""
    from game.mind.grading import grade
    from game.mind.solver.search import shorten, solve

    stock = Counter(Deal.objects.filter(pooled=True).values_list("suits", "grade"))
    if any(not graded for _, graded in stock):
        _finish_a_first_deal()
        return True
    suits, lowest = min(product(SUIT_COUNTS, Deal.Grade.values), key=stock.__getitem__)
    if stock[suits, lowest] >= POOL_SIZE:
        return False
    seed = seeds.pick_seed()
    board = deals.deal(seed, suits)
    # Grading is the quicker, so a deal that is not needed is never solved.
    graded = grade(board)
    if stock[suits, graded] < POOL_SIZE and (win := solve(board, _SECONDS)):
        _pooled(SolvedDeal(seed, suits, shorten(board, win, _SECONDS)), graded).save()
    return True


def _finish_a_first_deal() -> None:
    from game.mind.grading import grade
    from game.mind.solver.search import shorten

    unfinished = Deal.objects.filter(pooled=True, grade="")
    if deal := unfinished.order_by("pk").first():
        win = shorten(deal.board(), msgspec.convert(deal.solution, list[Move | DealRow]), _SECONDS)
        solution = msgspec.to_builtins(win)
        unfinished.filter(pk=deal.pk).update(grade=grade(deal.board()), solution=solution)


def _pooled(solved: SolvedDeal, grade: str = "") -> Deal:
    return Deal(
        seed=solved.seed,
        fingerprint=seeds.fingerprint(solved.seed),
        suits=solved.suits,
        solution=msgspec.to_builtins(solved.win),
        grade=grade,
        pooled=True,
    )
