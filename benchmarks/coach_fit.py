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
_STEPS, _LONGEST_STEP, _SETTLED = 50, 0.5, 0.001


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
    grow with the weights too, and steps that ignored this would run away at one suit.
    """
    weights = _NO_CORRECTION
    for _ in range(_STEPS):
        slope, curvature = _PULL * (_NO_CORRECTION - weights), _PULL * np.eye(len(weights))
        for game in games:
            chances = game.corrected(weights)
            best, played = chances.T
            growths = game.terms * (chances * (1 - chances))[..., None]
            outcomes = game.won + _from_each_on(best - played - game.lucks)
            terms = game.terms[:, 0].T * ((best > 0) & (best < 1))
            slope += terms @ (outcomes - best)
            curvature += terms @ (growths[:, 0] - _from_each_on(growths[:, 0] - growths[:, 1]))
        step = np.linalg.solve(curvature, slope)
        weights = weights + step / max(1, np.linalg.norm(step) / _LONGEST_STEP)
        if np.linalg.norm(step) < _SETTLED:
            return tuple(weights.round(2).tolist())
    raise ValueError("the fit does not settle: give it more games")


def _from_each_on(rows: Numbers) -> Numbers:
    return np.cumsum(rows[::-1], axis=0)[::-1]
