"""How hard a deal is for someone who cannot see the hidden cards."""

import random
from statistics import fmean
from typing import Literal, TypeAlias

from game.engine.board import Board
from game.engine.scoring import HIDDEN_AT_START, progress
from game.mind.bots import play
from game.mind.levels import Level
from game.mind.tables import suit_count

Grade: TypeAlias = Literal["easy", "medium", "hard"]

_GAMES = 24
_CARELESS = Level(50, noise=0.5, move_cost=0.09)
# The ease that about a third, and two thirds, of deals fall below, for each number of suits.
_THIRDS = {1: (0.94, 0.99), 2: (0.565, 0.715), 4: (0.39, 0.47)}


def ease(board: Board) -> float:
    """The share of the hidden cards that a careless bot turns, on average over many tries."""
    rng = random.Random(0)
    ends = (play(board, _CARELESS, rng).end for _ in range(_GAMES))
    return fmean(progress(end).turned for end in ends) / HIDDEN_AT_START


def grade(board: Board) -> Grade:
    """The deal's third, by `ease`, among deals with the same number of suits."""
    low, high = _THIRDS[suit_count(board)]
    measure = ease(board)
    return "hard" if measure < low else "medium" if measure < high else "easy"
