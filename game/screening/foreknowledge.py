"""Odds that a player knew the cards, from bets on each new one.

docs/developers/algorithms.md has the proof.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import log10

import msgspec

from game.engine.board import Board
from game.engine.cards import RANKS, SUITS
from game.mind.tables import RANK, suit_count
from game.screening.bets import bets_of
from game.screening.reveals import Reveal

WINDOW = 20  # the most games that are multiplied together
FALSE_HOLD_CHANCE = 1e-9
# A game lies in this many stretches of at most `WINDOW` games, and each could hold it by chance.
_STRETCHES = WINDOW * (WINDOW + 1) // 2
# Rounded up, as a power of ten.
THRESHOLD = round(log10(_STRETCHES / FALSE_HOLD_CHANCE) + 0.05, 1)
# The pool keeps a deal for its grade, which about a third have, if it is solved in time, which
# nearly all are. This leaves room for a host so slow that it solves only about half of those.
PICKED_SHARE = 0.15
# A game's stake is split: on every card, on the rows alone, and kept back. The part that is kept
# back stops a few honest games from hiding the others.
_ON_ALL, _ON_ROWS, _KEPT = 0.7, 0.1, 0.2
_MOST_LUCKY_CARDS = 8


class LuckyCard(msgspec.Struct, frozen=True):
    action: int  # that showed it, from 1
    card: str
    payout: float  # how many times better it suited the table than the mean unseen card


class Odds(msgspec.Struct, frozen=True):
    """Each figure is a power of ten."""

    power: float  # what the game counts for
    turned: float  # the product of the bets on turned cards
    dealt: float  # and of those on rows
    luckiest: tuple[LuckyCard, ...]  # in the order of play


class Stretch(msgspec.Struct, frozen=True):
    """Consecutive games, by their places in a list, and their odds together."""

    first: int
    last: int
    power: float


def odds_of(opening: Board, reveals: Sequence[Reveal], share: float = 1.0) -> Odds:
    """For a deal that was picked from at least that `share` of all shuffles."""
    # Here, so that a process loads numpy only once it screens a game.
    from game.screening.weights import payouts

    bets = list(bets_of(opening, reveals))
    paid = list(zip(payouts(bets, suit_count(opening)), bets, strict=True))
    turned = sum(log10(payout) for payout, bet in paid if not bet.dealt)
    dealt = sum(log10(payout) for payout, bet in paid if bet.dealt)
    odds = share * (_ON_ALL * 10 ** (turned + dealt) + _ON_ROWS * 10**dealt) + _KEPT
    best = nlargest(_MOST_LUCKY_CARDS, paid, key=lambda pair: pair[0])
    luckiest = (
        LuckyCard(bet.number, RANKS[(bet.came & RANK) - 1] + SUITS[bet.came >> 4], round(payout, 1))
        for payout, bet in sorted(best, key=lambda pair: pair[1].number)
        if payout > 1
    )
    return Odds(log10(odds), turned, dealt, tuple(luckiest))


def best_stretches(powers: Sequence[float]) -> Iterator[Stretch]:
    """For each game, the stretch of at most `WINDOW` that ends with it and has the highest odds."""
    for last, total in enumerate(powers):
        best = Stretch(last, last, total)
        for first in range(last - 1, max(last - WINDOW, -1), -1):
            total += powers[first]
            if total > best.power:
                best = Stretch(first, last, total)
        yield best
