"""The network's forward pass, compiled. Its intermediate results live in the workspace."""

import numpy as np

from game.mind.compiling import Cards, Record, helper
from game.mind.features import (
    COUNTED,
    FACE_SETS,
    RELATIONS,
    TALLIES,
    relations,
    table_features,
    tally,
)
from game.mind.network import COUNT_SCALE, LEAK, ODDS_SCALE, POTENTIAL, UNITS, VALUE, WIDTH

_COUNT_BITS = 4  # there are at most eight of a face

EVALUATION_FIELDS = [
    ("inputs", np.float32, WIDTH),
    ("background", np.float32, WIDTH),  # what the tallies and the relations add to the inputs
    ("units", np.float32, UNITS),
    ("sets", np.int64, FACE_SETS),
    ("relations", np.int64, RELATIONS),
    ("strengths", np.float32, RELATIONS),
    ("changed", np.uint8, RELATIONS),
    ("changes", np.float32, RELATIONS),
    ("tallies", np.float32, TALLIES),
    ("unseen", np.int64, _COUNT_BITS),  # for each bit of a count, the faces that have it
    ("unseen_count", np.int64),
    ("stranded", np.int64),
    ("deals_left", np.int64),
    ("suits", np.int64),
]

helper(relations)
helper(table_features)
helper(tally)


@helper
def win_chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@helper
def _bit_count(bits: int) -> int:
    """LLVM recognises this loop, and compiles it to one instruction."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@helper
def _unseen_among(work: Record, faces: int) -> int:
    count = 0
    for bit in range(_COUNT_BITS):
        count += _bit_count(faces & work.unseen[bit]) << bit
    return count


@helper
def count_cards(work: Record, network: Record, unseen: Cards, deals_left: int) -> None:
    """Note what is still to come, which holds for every table up to the next new card."""
    work.deals_left, work.unseen_count = deals_left, len(unseen)
    work.stranded = tally(unseen, work.tallies)
    work.unseen[:] = 0
    for face in unseen:
        carry = 1 << face
        for bit in range(_COUNT_BITS):
            work.unseen[bit], carry = work.unseen[bit] ^ carry, work.unseen[bit] & carry
    work.background[:] = 0
    work.strengths[:] = 0
    for row in range(TALLIES):
        strength = work.tallies[row]
        if strength:
            for index in range(WIDTH):
                work.background[index] += strength * network.tallies[row, index]


@helper
def evaluate(
    work: Record, network: Record, cards: int, gaps: int, turns: bool
) -> tuple[float, float]:
    """The value and the potential of a table whose columns are summed in `inputs` and `sets`."""
    relations(work.sets, work.stranded, work.relations)
    # Few relations change from one table to the next, so only those are added to the sum.
    share, changed = ODDS_SCALE / max(work.unseen_count, 1), 0
    for row in range(RELATIONS):
        if row < COUNTED:
            strength = np.float32(COUNT_SCALE * _bit_count(work.relations[row]))
        else:
            strength = np.float32(share * _unseen_among(work, work.relations[row]))
        work.changed[changed], work.changes[changed] = row, strength - work.strengths[row]
        changed += strength != work.strengths[row]
        work.strengths[row] = strength
    for number in range(changed):
        row, change = work.changed[number], work.changes[number]
        for index in range(WIDTH):
            work.background[index] += change * network.relations[row, index]

    rows = network.features
    first, second, third = table_features(work.suits, work.deals_left, cards, gaps, turns)
    for index in range(WIDTH):
        total = work.inputs[index] + work.background[index]
        total += rows[first, index] + rows[second, index] + rows[third, index]
        work.inputs[index] = max(total, np.float32(0))

    rows = network.units  # four at a time, which saves loading the inputs for each
    for unit in range(0, UNITS, 4):
        a = b = c = d = np.float32(0)
        for index in range(WIDTH):
            a += rows[unit, index] * work.inputs[index]
            b += rows[unit + 1, index] * work.inputs[index]
            c += rows[unit + 2, index] * work.inputs[index]
            d += rows[unit + 3, index] * work.inputs[index]
        work.units[unit], work.units[unit + 1] = a, b
        work.units[unit + 2], work.units[unit + 3] = c, d
    head = work.suits // 2
    value = potential = np.float32(0)
    for unit in range(UNITS):
        total = work.units[unit] + network.unit_biases[head, unit]
        work.units[unit] = max(total, np.float32(LEAK) * total)
        value += network.outputs[head, VALUE, unit] * work.units[unit]
        potential += network.outputs[head, POTENTIAL, unit] * work.units[unit]
    return float(value), float(potential)
