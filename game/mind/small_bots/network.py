"""The network of `game.mind.small_network`, compiled, and the step by which it learns."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT
from game.engine.cards import ACE, KING
from game.mind import measures
from game.mind.compiling import compiled
from game.mind.measures import FEATURE_COUNT
from game.mind.small_bots.lines import Cards, allows_deal, begin, column
from game.mind.small_network import HEAD_ROWS, LEAK, UNITS, WEIGHTS_FILE, WIDTH
from game.mind.solver.states import Record, Records
from game.mind.tables import RANK

Floats: TypeAlias = NDArray[np.float32]

HOPELESS = -1000.0
_REMEMBERED_COLUMNS = 256
# A feature is in few tables, so it takes longer steps than the layers that are in all.
_FEATURE_PACE = np.float32(3)

_column_features = compiled(measures.column_features)
_table_features = compiled(measures.table_features)


@cache
def trained_weights() -> Floats:
    return np.fromfile(WEIGHTS_FILE, "<f2").astype(np.float32).reshape(-1, WIDTH)


@compiled
def chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@compiled
def _overall_features(line: Record, pool: Cards, deals_left: int, suits: int) -> list[int]:
    ranks = open_ranks = 0
    for index in range(COLUMN_COUNT):
        if line.height[index]:
            ranks |= 1 << (pool[line.start[index] + line.height[index] - 1] & RANK)
    for rank in range(ACE + 1, KING + 1):
        open_ranks += ranks >> rank & 1
    return _table_features(suits, deals_left, line.cards, line.gaps, open_ranks, line.turns)


@compiled
def _add_rows(total: Floats, weights: Floats, features: list[int]) -> None:
    for feature in features:
        for index in range(WIDTH):
            total[index] += weights[feature, index]


@compiled
def _output(weights: Floats, suits: int, inputs: Floats, units: Floats) -> float:
    """Leaves each layer's activations in `inputs` and `units`."""
    head = FEATURE_COUNT + suits // 2 * HEAD_ROWS
    for index in range(WIDTH):
        inputs[index] = max(inputs[index], np.float32(0))
    total = weights[head + UNITS + 1, UNITS]
    for unit in range(UNITS):
        value = weights[head + UNITS, unit]
        for index in range(WIDTH):
            value += weights[head + unit, index] * inputs[index]
        units[unit] = max(value, LEAK * value)
        total += weights[head + UNITS + 1, unit] * units[unit]
    return float(total)


@compiled
def judge(lines: Records, pool: Cards, deals_left: int, suits: int, weights: Floats) -> Floats:
    """The prospects of each line that turns a card or allows a deal; for the others, HOPELESS."""
    prospects = np.full(len(lines), HOPELESS, np.float32)
    keys = np.zeros(_REMEMBERED_COLUMNS, np.int64)
    sums = np.empty((_REMEMBERED_COLUMNS, WIDTH), np.float32)
    inputs, units = np.empty(WIDTH, np.float32), np.empty(UNITS, np.float32)
    for number in range(len(lines)):
        line = lines[number]
        if not (line.turns or (deals_left and allows_deal(line))):
            continue
        inputs[:] = 0
        _add_rows(inputs, weights, _overall_features(line, pool, deals_left, suits))
        for place in range(COLUMN_COUNT):
            slot = line.key[place] % _REMEMBERED_COLUMNS
            if keys[slot] != line.key[place]:
                keys[slot] = line.key[place]
                sums[slot] = 0
                _add_rows(sums[slot], weights, _column_features(column(line, pool, place)))
            for index in range(WIDTH):
                inputs[index] += sums[slot, index]
        prospects[number] = _output(weights, suits, inputs, units)
    return prospects


@compiled
def learn(
    cards: Cards,
    heights: Cards,
    deals_left: int,
    suits: int,
    weights: Floats,
    outcome: float,
    rate: float,
) -> float:
    """Move the estimate for a table towards `outcome`, from 0 to 1, and return what it was."""
    lines, pool = begin(cards, heights, 1)
    features = _overall_features(lines[0], pool, deals_left, suits)
    for place in range(COLUMN_COUNT):
        features.extend(_column_features(column(lines[0], pool, place)))
    inputs, units = np.zeros(WIDTH, np.float32), np.empty(UNITS, np.float32)
    _add_rows(inputs, weights, features)
    estimate = chance(_output(weights, suits, inputs, units))

    head = FEATURE_COUNT + suits // 2 * HEAD_ROWS
    step = rate * (outcome - estimate)
    input_steps = np.zeros(WIDTH, np.float32)
    weights[head + UNITS + 1, UNITS] += step
    for unit in range(UNITS):
        unit_step = step * weights[head + UNITS + 1, unit] * (1 if units[unit] > 0 else LEAK)
        weights[head + UNITS + 1, unit] += 0.3 * step * units[unit]
        weights[head + UNITS, unit] += unit_step
        for index in range(WIDTH):
            input_steps[index] += unit_step * weights[head + unit, index] * (inputs[index] > 0)
            weights[head + unit, index] += unit_step * inputs[index]
    for feature in features:
        for index in range(WIDTH):
            weights[feature, index] += _FEATURE_PACE * input_steps[index]
    return estimate
