"""The prospects of a table about to show a new card, by the easy, medium and hard bots' network.

The first layer adds up one row of weights for each feature. A second layer and the output follow,
with their own weights for each number of suits.
"""

import struct
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import mul
from pathlib import Path

from game.engine.cards import ACE, KING, SUIT_COUNTS
from game.mind.measures import FEATURE_COUNT, column_features, table_features
from game.mind.tables import RANK, Table, card_count, turns_a_card

WEIGHTS_FILE = Path(__file__).with_name("small_network.float16")
WIDTH = 128
UNITS = 16  # in the second layer
LEAK = 0.1  # their slope below zero
# The file is rows of WIDTH weights: one for each feature, then a head for each number of suits.
# A head has a row for each unit, a row of their biases, and a row of output weights and bias.
HEAD_ROWS = UNITS + 2
ROW_COUNT = FEATURE_COUNT + len(SUIT_COUNTS) * HEAD_ROWS


def prospects(table: Table, deals_left: int, suits: int) -> float:
    """Roughly the log-odds of a win."""
    rows = _weights()
    open_ranks = {column[-1] & RANK for column in table if column} & {*range(ACE + 1, KING + 1)}
    turns = any(map(turns_a_card, table))
    overall = table_features(
        suits, deals_left, card_count(table), table.count(b""), len(open_ranks), turns
    )
    inputs = _added([*map(_column_sum, table), *(rows[feature] for feature in overall)])
    active = [max(value, 0.0) for value in inputs]

    head = FEATURE_COUNT + suits // 2 * HEAD_ROWS
    biases, outputs = rows[head + UNITS], rows[head + UNITS + 1]
    total = outputs[UNITS]
    for unit in range(UNITS):
        value = biases[unit] + sum(map(mul, rows[head + unit], active))
        total += outputs[unit] * max(value, LEAK * value)
    return total


@cache
def _weights() -> list[Sequence[float]]:
    return [array("f", row) for row in struct.iter_unpack(f"<{WIDTH}e", WEIGHTS_FILE.read_bytes())]


@lru_cache(maxsize=512)
def _column_sum(column: bytes) -> tuple[float, ...]:
    return _added(_weights()[feature] for feature in column_features(column))


def _added(rows: Iterable[Sequence[float]]) -> tuple[float, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))
