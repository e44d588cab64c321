"""The network in numpy, for the hints. A test holds it equal to `search.evaluation`."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import SUITS
from game.mind import features
from game.mind.features import (
    BARES,
    COUNTED,
    FACE_SETS,
    LIFTS,
    MOST_FEATURES,
    NEEDS,
    ON_FACE_DOWN,
    RELATIONS,
    TAILS,
    TALLIES,
    bit_count,
    ranks,
)
from game.mind.network import (
    COUNT_SCALE,
    LEAK,
    ODDS_SCALE,
    POTENTIAL,
    VALUE,
    WIDTH,
    stage,
    trained_network,
)
from game.mind.tables import Table, mess, turns_a_card

Floats: TypeAlias = NDArray[np.float32]
Integers: TypeAlias = NDArray[np.int64]

_FIRST_CAPACITY = 256  # columns
_AT_ONCE = 16  # rows of a product. For more, BLAS would start threads that keep a core busy.


class Evaluation(NamedTuple):
    """Each has an item for each table."""

    value: Floats
    potential: Floats
    cards: Integers
    gaps: Integers
    turns: NDArray[np.bool_]
    mess: Integers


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
        self._sets = np.empty((_FIRST_CAPACITY, FACE_SETS), np.int64)
        self._lifts = np.empty((_FIRST_CAPACITY, 3 * LIFTS), np.int64)
        self._facts = np.empty((_FIRST_CAPACITY, 5), np.int64)

    @property
    def column_count(self) -> int:
        return len(self._numbers)

    def __call__(self, tables: Sequence[Table]) -> Evaluation:
        network, known = self._network, self._numbers
        listed = [known.get(column) or self._add(column) for table in tables for column in table]
        numbers = np.array(listed).reshape(len(tables), -1).T
        facts = self._facts[numbers]
        cards, gaps, turning, messes, _ = facts.sum(axis=0).T
        sets = np.bitwise_or.reduce(self._sets[numbers]).T
        reach, clearing = _try_lifts(self._lifts[numbers], facts[:, :, -1], sets, gaps)
        found = np.empty((RELATIONS, len(tables)), np.int64)
        features.relations(sets, reach, self._stranded, found)
        unseen = sum(
            np.bitwise_count(found[COUNTED:] & faces) << bit
            for bit, faces in enumerate(self._unseen)
        )
        strengths = np.concatenate(
            (COUNT_SCALE * np.bitwise_count(found[:COUNTED]), self._odds_share * unseen),
            dtype=np.float32,
        )
        inputs = _product(strengths.T, network["relations"]) + self._background
        for column in numbers:
            inputs += self._inputs[column]
        for feature in (
            *features.table_features(self._suits, self._deals_left, cards, gaps, turning > 0),
            *clearing,
            *features.suit_feature(sets, np.arange(len(SUITS))[:, None]),
        ):
            inputs += network["features"][feature]
        now = stage(self._suits, self._deals_left)
        units = _product(np.maximum(inputs, 0), network["units"][now]) + network["unit_biases"][now]
        outputs = _product(np.maximum(units, LEAK * units), network["outputs"][now].T)
        return Evaluation(
            outputs[:, VALUE], outputs[:, POTENTIAL], cards, gaps, turning > 0, messes
        )

    def _add(self, column: bytes) -> int:
        number = self._numbers[column] = len(self._numbers) + 1
        if number == len(self._inputs):
            self._inputs, self._sets = np.tile(self._inputs, (2, 1)), np.tile(self._sets, (2, 1))
            self._lifts, self._facts = np.tile(self._lifts, (2, 1)), np.tile(self._facts, (2, 1))
        sets, lifts = [0] * FACE_SETS, [0] * (3 * LIFTS)
        found = self._features[: features.column_features(column, self._features, sets)]
        clearing = features.column_lifts(column, lifts)
        self._inputs[number] = self._network["features"].take(found, axis=0).sum(axis=0)
        self._sets[number], self._lifts[number] = sets, lifts
        self._facts[number] = len(column), not column, turns_a_card(column), mess(column), clearing
        return number


def _try_lifts(
    by_column: Integers, clearing: Integers, sets: Integers, gaps: Integers
) -> tuple[list[Integers], Integers]:
    """The `reach` for `relations`, and the clearing feature of each column."""
    lifts = by_column.reshape(*clearing.shape, 3, LIFTS).transpose(2, 3, 0, 1).copy()
    needs, union = lifts[NEEDS] >> 32 * (gaps > 0), np.bitwise_or.reduce
    absent = ~ranks(sets[TAILS]) & 0xFFFF_FFFF
    still_absent = absent & ~ranks(union(lifts[BARES] * (needs & absent == 0), axis=(0, 1)))
    lacking = bit_count(needs & still_absent)
    bared, freed = zip(
        *(union(lifts[BARES:] * (lacking <= n), axis=(1, 2)) for n in range(3)), strict=True
    )
    only, hides = (needs[-1] & still_absent) * (lacking[-1] == 1), clearing >= ON_FACE_DOWN
    return (
        [*bared, *freed, union(only * ~hides), union(only * hides)],
        features.clearing_feature(clearing, gaps, bit_count(needs[-1] & absent), lacking[-1]),
    )


def _product(rows: Floats, weights: Floats) -> Floats:
    padded = np.zeros((len(rows) + -len(rows) % _AT_ONCE, len(weights)), np.float32)
    padded[: len(rows)] = rows
    product: Floats = padded.reshape(-1, _AT_ONCE, len(weights)) @ weights
    return product.reshape(len(padded), -1)[: len(rows)]
