"""Gradient descent on the expert's network, by Adam, with cross-entropy for the loss."""

import numba
import numpy as np

from game.engine.board import COLUMN_COUNT
from game.mind.compiling import compiled
from game.mind.features import MOST_FEATURES
from game.mind.network import LEAK, UNITS, WIDTH
from game.mind.relations import AWAITED, COUNTED, TALLIES
from game.mind.search.evaluation import count_cards, judge, stage
from game.mind.search.workspace import survey_column
from game.mind.small_bots.network import Floats, chance
from game.mind.solver.states import Record, Records
from game.mind.tables import UNKNOWN

BATCH = 512
_DECAY = 0.02  # of the weights, for each unit of rate
_STEADYING = 0.01  # far more than is usual for Adam, so that rare features do not wander


@compiled
def add_gradient(
    desk: Record, network: Record, lesson: Record, gradient: Record, features: Record
) -> float:
    """Returns the estimate less the target."""
    desk.suits = lesson.suits
    count_cards(desk, network, lesson.unseen[: lesson.unseen_count], lesson.deals_left)
    desk.seen[:] = 0
    found = start = gaps = 0
    turns = False
    for end in range(lesson.table_size):
        if lesson.table[end] == 0:
            found += survey_column(lesson.table[start:end], features[found:], desk.seen)
            gaps += end == start
            turns |= end > start and lesson.table[end - 1] == UNKNOWN
            start = end + 1
    desk.inputs[:] = 0
    for feature in features[:found]:
        for index in range(WIDTH):
            desk.inputs[index] += network.features[feature, index]
    cards = lesson.table_size - COLUMN_COUNT
    error = np.float32(
        chance(judge(desk, network, cards, gaps, turns)[lesson.output]) - lesson.target
    )
    for feature in stage(desk.suits, desk.deals_left, cards, gaps, turns):
        features[found] = feature
        found += 1

    head, blame = desk.suits // 2, desk.parent_inputs
    blame[:] = 0
    for unit in range(UNITS):
        gradient.outputs[head, lesson.output, unit] += error * desk.units[unit]
        slope = np.float32(1 if desk.units[unit] > 0 else LEAK)
        share = error * slope * network.outputs[head, lesson.output, unit]
        gradient.unit_biases[head, unit] += share
        for index in range(WIDTH):
            gradient.units[unit, index] += share * desk.inputs[index]
        for index in range(WIDTH):
            blame[index] += share * network.units[unit, index]
    for index in range(WIDTH):
        blame[index] *= desk.inputs[index] > 0
    for feature in features[:found]:
        for index in range(WIDTH):
            gradient.features[feature, index] += blame[index]
    for row in range(COUNTED + AWAITED):
        strength = desk.strengths[row]
        if strength:
            for index in range(WIDTH):
                gradient.relations[row, index] += strength * blame[index]
    for row in range(TALLIES):
        strength = desk.tallies[row]
        if strength:
            for index in range(WIDTH):
                gradient.tallies[row, index] += strength * blame[index]
    return float(error)


@compiled
def batch_gradient(desk: Record, network: Record, batch: Records, gradient: Record) -> float:
    """Returns the mean squared error."""
    features = np.empty(2 * MOST_FEATURES, np.uint16)
    total = 0.0
    for number in range(len(batch)):
        total += add_gradient(desk, network, batch[number], gradient, features) ** 2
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
        change = step * mean[index] / np.sqrt(square[index] + np.float32(_STEADYING))
        weights[index] = kept * weights[index] - change
        gradient[index] = 0
