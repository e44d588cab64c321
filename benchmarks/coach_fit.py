"""Fits the coach's calibration, so that its luck averages zero for strong and weak players."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from benchmarks.card_luck import game_luck
from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.mind.coach import calibration
from game.mind.coach.coaching import coach

Numbers = NDArray[np.float64]

_NO_CORRECTION = np.array([1.0, 0, 0, 0, 0])
_PULL = 0.05  # towards no correction, or the few losses at one suit would bend the fit
_STEPS = 200


class Estimates(NamedTuple):
    """Each array has a row for each decision of one game."""

    chances: Numbers  # uncorrected: after the best line, and after the player's
    terms: Numbers  # what the corrections multiply, for both
    lucks: Numbers
    won: bool

    def corrected(self, weights: Numbers) -> Numbers:
        uncertain = (self.chances > 0) & (self.chances < 1)
        return np.where(uncertain, 1 / (1 + np.exp(-self.terms @ weights)), self.chances)


def fit(games: Iterable[tuple[Board, Sequence[Move | DealRow]]]) -> tuple[float, ...]:
    """The corrections for the games' number of suits."""
    uncorrected = dict.fromkeys(calibration.CORRECTIONS, _NO_CORRECTION)
    with patch.dict(calibration.CORRECTIONS, uncorrected):
        return regress([_estimates(*game) for game in games])


def _estimates(opening: Board, actions: Sequence[Move | DealRow]) -> Estimates:
    boards = list(accumulate(actions, rules.apply, initial=opening))
    chances, terms, lucks = [], [], []
    for at, until, chance, loss, *_ in coach(opening, actions).decisions:
        chances.append((chance, chance - loss))
        terms.append([calibration.terms(one, boards[at]) for one in chances[-1]])
        lucks.append(game_luck(boards[at], actions[at:until]))
    return Estimates(np.array(chances), np.array(terms), np.array(lucks), boards[-1].won)


def regress(games: Sequence[Estimates]) -> tuple[float, ...]:
    """A logistic regression, by Newton's method, of what best play would have made of a position.

    That is the game's outcome, plus the later losses, less the later luck of the cards. The losses
    depend on the weights, so they are worked out again at each step.
    """
    weights = _NO_CORRECTION
    for _ in range(_STEPS):
        slope, curvature = _PULL * (_NO_CORRECTION - weights), _PULL * np.eye(len(weights))
        for game in games:
            best, played = game.corrected(weights).T
            outcomes = game.won + np.cumsum((best - played - game.lucks)[::-1])[::-1]
            terms = game.terms[:, 0].T * ((best > 0) & (best < 1))
            slope += terms @ (outcomes - best)
            curvature += terms * best * (1 - best) @ terms.T
        weights = weights + np.linalg.solve(curvature, slope) / 2
    return tuple(weights.round(2).tolist())
