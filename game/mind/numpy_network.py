"""The network in numpy, for the hints. A test holds it equal to `search.evaluation`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.mind import features
from game.mind.features import COUNTED, FACE_SETS, MOST_FEATURES, RELATIONS, TALLIES
from game.mind.network import COUNT_SCALE, LEAK, ODDS_SCALE, WIDTH, stage, trained_network
from game.mind.tables import Table, turns_a_card

_FIRST_CAPACITY = 256  # columns


class Evaluator:
    """Evaluates tables that have the same cards still to come, and works each column out once."""

    def __init__(self, unseen: bytes, deals_left: int, suits: int) -> None:
        self._network = trained_network()[0]
        self._deals_left, self._suits = deals_left, suits
        tallies = np.empty(TALLIES, np.float32)
        self._stranded = features.tally(unseen, tallies)
        self._background = tallies @ self._network["tallies"]
        self._odds_share = ODDS_SCALE / max(len(unseen), 1)
        self._unseen = [  # for each bit of a count, the faces that have it
            sum(1 << face for face in set(unseen) if unseen.count(face) >> bit & 1)
            for bit in range(4)
        ]
        self._numbers: dict[bytes, int] = {}
        self._features = [0] * MOST_FEATURES
        self._inputs = np.empty((_FIRST_CAPACITY, WIDTH), np.float32)
        self._facts = np.empty((_FIRST_CAPACITY, FACE_SETS + 3), np.int64)

    @property
    def column_count(self) -> int:
        return len(self._numbers)

    def __call__(self, tables: Sequence[Table]) -> NDArray[np.float32]:
        """A row for each table, with its `VALUE` and its `POTENTIAL`."""
        network, known = self._network, self._numbers
        numbers = np.array([[known.get(one) or self._add(one) for one in row] for row in tables]).T
        facts = self._facts[numbers]
        cards, gaps, turning = facts[:, :, FACE_SETS:].sum(axis=0).T
        found = np.empty((RELATIONS, len(tables)), np.int64)
        features.relations(np.bitwise_or.reduce(facts).T, self._stranded, found)
        unseen = sum(
            np.bitwise_count(found[COUNTED:] & faces) << bit
            for bit, faces in enumerate(self._unseen)
        )
        strengths = np.concatenate(
            (COUNT_SCALE * np.bitwise_count(found[:COUNTED]), self._odds_share * unseen),
            dtype=np.float32,
        )
        # einsum, since `@` would start BLAS threads that keep a core busy.
        inputs = np.einsum("rt,rw->tw", strengths, network["relations"])
        inputs += self._inputs[numbers].sum(axis=0) + self._background
        for feature in features.table_features(
            self._suits, self._deals_left, cards, gaps, turning > 0
        ):
            inputs += network["features"][feature]
        now = stage(self._suits, self._deals_left)
        units = np.einsum("tw,wu->tu", inputs.clip(0), network["units"][now])
        units += network["unit_biases"][now]
        outputs: NDArray[np.float32] = np.maximum(units, LEAK * units) @ network["outputs"][now].T
        return outputs

    def _add(self, column: bytes) -> int:
        number = self._numbers[column] = len(self._numbers) + 1
        if number == len(self._inputs):
            self._inputs, self._facts = np.tile(self._inputs, (2, 1)), np.tile(self._facts, (2, 1))
        sets = [0] * FACE_SETS
        found = self._features[: features.column_features(column, self._features, sets)]
        self._inputs[number] = self._network["features"].take(found, axis=0).sum(axis=0)
        self._facts[number] = *sets, len(column), not column, turns_a_card(column)
        return number
