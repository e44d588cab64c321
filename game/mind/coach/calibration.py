"""Turns the network's estimates into true chances, by a fit to games that the expert played."""

from math import exp

from game.engine.board import Board
from game.mind.search.analysis import log_odds
from game.mind.search.evaluation import win_chance
from game.mind.tables import suit_count

# The network learnt from a weaker player than the expert, so it underrates positions, the more so
# the more cards are unseen. For each number of suits: a slope, a shift, and a shift for the unseen
# share of the pack. `scripts/bench coach --fit` gives them. A shift is then moved until the
# benchmark's bias is near zero, since a fit to a few dozen games is rough.
CORRECTIONS = {1: (1.33, -0.6, 0.1), 2: (0.93, -0.06, 0.72), 4: (0.82, 0.24, 0.31)}
# The coach's line is the best of several rough estimates, and some of what it gains can still be
# had after the player's line. So only this share of the gap between them, in log-odds, is lost.
_REAL_SHARE = {1: 1.0, 2: 1.0, 4: 0.85}


def terms(estimate: float, board: Board) -> tuple[float, float, float]:
    """What the `CORRECTIONS` multiply."""
    return log_odds(estimate), 1.0, 1 - len(board.face_up()) / len(board.deck)


def true_chance(estimate: float, board: Board) -> float:
    if not 0 < estimate < 1:
        return estimate
    pairs = zip(CORRECTIONS[suit_count(board)], terms(estimate, board), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in pairs)))


def true_loss(best: float, played: float, board: Board) -> float:
    """The chance that a line gives up, from its estimate and the best line's."""
    if played >= best:
        return 0.0
    if played > 0 and (gap := log_odds(best) - log_odds(played)):
        played = win_chance(log_odds(best) - _REAL_SHARE[suit_count(board)] * gap)
    return max(true_chance(best, board) - true_chance(played, board), 0.0)
