"""Gradient descent on the network, by Adam, with cross-entropy for the loss."""

from typing import TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT
from game.mind.compiling import Record, Records, compiled, helper
from game.mind.features import MOST_FEATURES, RELATIONS, TALLIES, column_features, table_features
from game.mind.network import LEAK, UNITS, WIDTH
from game.mind.search.evaluation import count_cards, evaluate, win_chance
from game.mind.tables import UNKNOWN

Floats: TypeAlias = NDArray[np.float32]

BATCH = 512
_DECAY = 0.02  # of the weights, for each unit of rate
_EPSILON = 0.01  # far more than is usual for Adam, so that rare features do not wander


@helper
def _add_gradient(
    work: Record, network: Record, sample: Record, gradient: Record, features: Record
) -> float:
    """Returns the estimate less the target."""
    work.suits = sample.suits
    count_cards(work, network, sample.unseen[: sample.unseen_count], sample.deals_left)
    work.sets[:] = 0
    found = start = gaps = 0
    turns = False
    for end in range(sample.table_size):
        if sample.table[end] == 0:
            found += column_features(sample.table[start:end], features[found:], work.sets)
            gaps += end == start
            turns |= end > start and sample.table[end - 1] == UNKNOWN
            start = end + 1
    work.inputs[:] = 0
    for feature in features[:found]:
        for index in range(WIDTH):
            work.inputs[index] += network.features[feature, index]
    cards = sample.table_size - COLUMN_COUNT
    error = np.float32(
        win_chance(evaluate(work, network, cards, gaps, turns)[sample.output]) - sample.target
    )
    for feature in table_features(work.suits, work.deals_left, cards, gaps, turns):
        features[found] = feature
        found += 1

    head, input_errors = work.suits // 2, work.parent_inputs
    input_errors[:] = 0
    for unit in range(UNITS):
        gradient.outputs[head, sample.output, unit] += error * work.units[unit]
        slope = np.float32(1 if work.units[unit] > 0 else LEAK)
        share = error * slope * network.outputs[head, sample.output, unit]
        gradient.unit_biases[head, unit] += share
        for index in range(WIDTH):
            gradient.units[unit, index] += share * work.inputs[index]
        for index in range(WIDTH):
            input_errors[index] += share * network.units[unit, index]
    for index in range(WIDTH):
        input_errors[index] *= work.inputs[index] > 0
    for feature in features[:found]:
        for index in range(WIDTH):
            gradient.features[feature, index] += input_errors[index]
    for row in range(RELATIONS):
        strength = work.strengths[row]
        if strength:
            for index in range(WIDTH):
                gradient.relations[row, index] += strength * input_errors[index]
    for row in range(TALLIES):
        strength = work.tallies[row]
        if strength:
            for index in range(WIDTH):
                gradient.tallies[row, index] += strength * input_errors[index]
    return float(error)


@compiled
def batch_gradient(work: Record, network: Record, batch: Records, gradient: Record) -> float:
    """Returns the mean squared error."""
    features = np.empty(2 * MOST_FEATURES, np.uint16)
    total = 0.0
    for number in range(len(batch)):
        total += _add_gradient(work, network, batch[number], gradient, features) ** 2
    return total / len(batch)


@numba.njit(nogil=True, fastmath=True, error_model="numpy")
def descend(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    """Take one step, and clear the gradient."""
    step, kept = np.float32(rate), np.float32(1 - rate * _DECAY)
    # Far enough from zero that no sum becomes subnormal, which would be a hundred times slower.
    tiny = np.float32(1e-12)
    for index in range(len(weights)):
        slope = gradient[index] + tiny
        mean[index] += np.float32(0.1) * (slope - mean[index])
        square[index] += np.float32(0.002) * (slope * slope - square[index])
        change = step * mean[index] / np.sqrt(square[index] + np.float32(_EPSILON))
        weights[index] = kept * weights[index] - change
        gradient[index] = 0
