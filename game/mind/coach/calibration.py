"""Turns the network's estimates into true chances, by a fit to bots' games."""

from math import exp

from game.engine.board import Board
from game.mind.search.analysis import log_odds
from game.mind.tables import suit_count

# The network learnt from a weaker player than the expert, so it underrates positions, and most of
# all in mid-game. `scripts/bench coach --fit` gives these, for each number of suits.
CORRECTIONS = {
    1: (1.36, -0.88, -1.23, 4.47, -1.25),
    2: (1.11, -0.33, -0.36, 1.9, -0.92),
    4: (1.01, 0.13, 0.17, 2.15, -1.48),
}


def terms(estimate: float, board: Board) -> tuple[float, ...]:
    """What the `CORRECTIONS` multiply."""
    odds, unseen = log_odds(estimate), 1 - len(board.face_up()) / len(board.deck)
    return odds, odds * unseen, 1.0, unseen, unseen**2


def true_chance(estimate: float, board: Board) -> float:
    if not 0 < estimate < 1:
        return estimate
    pairs = zip(CORRECTIONS[suit_count(board)], terms(estimate, board), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in pairs)))
