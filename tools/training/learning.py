"""Gradient descent on the network, by Adam, with cross-entropy for the loss."""

from typing import TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT
from game.engine.cards import SUIT_COUNTS
from game.mind.compiling import Record, Records, compiled, helper
from game.mind.features import MOST_FEATURES, RELATIONS, TALLIES, column_features, column_lifts
from game.mind.network import LEAK, STAGES, UNITS, WIDTH, stage
from game.mind.search.evaluation import count_cards, evaluate, win_chance
from game.mind.search.vectors import filled, load, store, total
from game.mind.search.workspace import lay_lifts
from game.mind.tables import UNKNOWN

Floats: TypeAlias = NDArray[np.float32]
Errors: TypeAlias = NDArray[np.float64]  # mean squares: by stage, output and whether a card turns

BATCH = 512
_USUAL_ERROR, _LEAST_ERROR = 0.05, 0.012  # in the chance of winning
_FORGETTING = 1e-4
_DECAY = 0.02  # of the weights, for each unit of rate
_SHARED = 0.3  # of one stage's gradient, that goes to the others
_EPSILON = 0.01  # far more than is usual for Adam, so that rare features do not wander


def usual_errors() -> Errors:
    return np.full((STAGES, 2, 2), _USUAL_ERROR**2)


@helper
def _add_gradient(
    work: Record,
    network: Record,
    sample: Record,
    gradient: Record,
    features: Record,
    errors: Errors,
) -> float:
    """Returns the estimate less the target."""
    work.suits = sample.suits
    count_cards(work, network, sample.unseen[: sample.unseen_count], sample.deals_left)
    work.sets[:] = 0
    found = start = gaps = column = 0
    turns = False
    for end in range(sample.table_size):
        if sample.table[end] == 0:
            found += column_features(sample.table[start:end], features[found:], work.sets)
            lifts = work.column_lifts[0].ravel()  # no column has the number 0
            work.column_clearing[0] = column_lifts(sample.table[start:end], lifts)
            lay_lifts(work, column, 0)
            column += 1
            gaps += end == start
            turns |= end > start and sample.table[end - 1] == UNKNOWN
            start = end + 1
    inputs = filled(work.inputs, 0)
    for number in range(found):
        inputs += load(network.features, features[number])
    store(work.inputs, 0, inputs)
    cards = sample.table_size - COLUMN_COUNT
    error = np.float32(
        win_chance(evaluate(work, network, cards, gaps, turns)[sample.output]) - sample.target
    )
    for feature in work.table_features:
        features[found] = feature
        found += 1

    now = stage(work.suits, work.deals_left)
    usual = errors[now, sample.output, int(turns) :]
    weighted = np.float32(error * _USUAL_ERROR**2 / (usual[0] + _LEAST_ERROR**2))
    usual[0] += _FORGETTING * (error**2 - usual[0])
    output = 2 * now + sample.output
    change = filled(work.units, weighted) * load(work.units, 0)
    store(gradient.outputs, output, load(gradient.outputs, output) + change)
    for unit in range(UNITS):
        work.units[unit] = weighted * np.float32(1 if work.units[unit] > 0 else LEAK)
    unit_errors = load(work.units, 0) * load(network.outputs, output)
    store(gradient.unit_biases, now, load(gradient.unit_biases, now) + unit_errors)
    for index in range(WIDTH):
        work.parent_inputs[index] = 0
        if work.inputs[index] > 0:
            row = now * WIDTH + index
            change = filled(work.units, work.inputs[index]) * unit_errors
            store(gradient.units, row, load(gradient.units, row) + change)
            work.parent_inputs[index] = total(unit_errors * load(network.units, row))

    slopes = load(work.parent_inputs, 0)
    for number in range(found):
        store(
            gradient.features, features[number], load(gradient.features, features[number]) + slopes
        )
    for row in range(RELATIONS):
        if work.strengths[row]:
            change = filled(work.inputs, work.strengths[row]) * slopes
            store(gradient.relations, row, load(gradient.relations, row) + change)
    for row in range(TALLIES):
        change = filled(work.inputs, work.tallies[row]) * slopes
        store(gradient.tallies, row, load(gradient.tallies, row) + change)
    return float(error)


@compiled
def batch_gradient(
    work: Record, network: Record, batch: Records, gradient: Record, errors: Errors
) -> float:
    """Returns the mean squared error, and updates the running `errors`.

    A sample counts for less if its kind is noisy. Otherwise the last rows, whose errors are ten
    times those of the opening, would drown all that there is to learn about the rest.
    """
    features = np.empty(2 * MOST_FEATURES, np.uint16)
    squares = 0.0
    for number in range(len(batch)):
        squares += _add_gradient(work, network, batch[number], gradient, features, errors) ** 2
    return squares / len(batch)


def share_between_stages(gradient: Record) -> None:
    """Each stage sees few samples, so it learns from the others with as many suits."""
    for layer in ("units", "unit_biases", "outputs"):
        by_suits = gradient[layer].reshape(len(SUIT_COUNTS), STAGES // len(SUIT_COUNTS), -1)
        by_suits += _SHARED * by_suits.sum(axis=1, keepdims=True)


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
