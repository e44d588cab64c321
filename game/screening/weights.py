"""How well each unseen face would suit the table, by weights fitted to the solver's wins.

A cue adds to a face's score by the cue's role, their difference in rank, and whether they share a
suit. The weights decide how soon a cheat is caught. An honest player is safe whatever they are.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.mind.tables import FACES, RANK
from game.screening.bets import Bet
from game.screening.cues import NO_CARD

Floats: TypeAlias = NDArray[np.float64]

PATH = Path(__file__).with_name("weights.json")
_REACH = 3  # greater differences in rank are all alike
RELATION_COUNT = 2 * (2 * _REACH + 1)


def _relation(cue: int, face: int) -> int:
    if cue == NO_CARD:
        return min(face & RANK, RELATION_COUNT - 1)
    difference = max(-_REACH, min((face & RANK) - (cue & RANK), _REACH))
    return 2 * (difference + _REACH) + (cue & ~RANK == face & ~RANK)


_RELATIONS = np.array([[_relation(cue, face) for face in range(FACES)] for cue in range(FACES)])


class Weights(NamedTuple):
    rows: Mapping[str, int]  # of each role. Row 0 is all zeros, for roles that were never fitted.
    values: Floats  # by row and relation


class Batch(NamedTuple):
    """Bets as arrays. The cues of all the bets are laid end to end."""

    cells: NDArray[np.intp]  # for each cue and face, a place in the flattened weights
    first_cues: NDArray[np.intp]
    shares: Floats  # for each bet and face, its share of the unseen cards
    came: NDArray[np.intp]

    @classmethod
    def of(cls, bets: Sequence[Bet], rows: Mapping[str, int], suits: int) -> "Batch":
        width = (RANK + 1) * suits
        roles = np.array([rows.get(role, 0) for bet in bets for role, _ in bet.cues])
        faces = [face for bet in bets for _, face in bet.cues]
        counts = np.frombuffer(b"".join(bet.unseen for bet in bets), np.uint8).reshape(-1, FACES)
        return cls(
            cells=RELATION_COUNT * roles[:, None] + _RELATIONS[faces, :width],
            first_cues=np.cumsum([0, *(len(bet.cues) for bet in bets[:-1])]),
            shares=counts[:, :width] / counts.sum(axis=1, keepdims=True),
            came=np.array([bet.came for bet in bets]),
        )

    def payouts(self, values: Floats) -> Floats:
        """For each bet and face, its weight over the mean weight of the unseen cards."""
        weights: Floats = np.exp(np.add.reduceat(values.take(self.cells), self.first_cues))
        means: Floats = np.sum(weights * self.shares, axis=1, keepdims=True)
        return weights / means


def payouts(bets: Sequence[Bet], suits: int) -> list[float]:
    """What each bet paid. Over the cards that might have come, each has a mean of 1."""
    if not bets:
        return []
    rows, values = shipped(suits)
    batch = Batch.of(bets, rows, suits)
    return list(map(float, batch.payouts(values)[np.arange(len(bets)), batch.came]))


@cache
def shipped(suits: int) -> Weights:
    by_role = json.loads(PATH.read_bytes())[str(suits)]
    rows = {role: row for row, role in enumerate(by_role, start=1)}
    return Weights(rows, np.array([[0.0] * RELATION_COUNT, *by_role.values()]))
