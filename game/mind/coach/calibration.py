"""Turns the network's estimates into true chances, by a fit to games that the expert played."""

from math import exp

from game.engine.board import Board
from game.mind.search.analysis import log_odds
from game.mind.tables import suit_count

# The network learnt from a weaker player than the expert, so it underrates positions, the more so
# the more cards are unseen. For each number of suits: a slope, a shift, and a shift for the unseen
# share of the pack. `scripts/bench coach --fit` gives them. A shift is then moved until the
# benchmark's bias is near zero, since a fit to a few dozen games is rough.
CORRECTIONS = {1: (1.33, -0.6, 0.1), 2: (0.93, -0.06, 0.72), 4: (0.82, 0.24, 0.31)}


def terms(estimate: float, board: Board) -> tuple[float, float, float]:
    """What the `CORRECTIONS` multiply."""
    return log_odds(estimate), 1.0, 1 - len(board.face_up()) / len(board.deck)


def true_chance(estimate: float, board: Board) -> float:
    if not 0 < estimate < 1:
        return estimate
    pairs = zip(CORRECTIONS[suit_count(board)], terms(estimate, board), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in pairs)))
