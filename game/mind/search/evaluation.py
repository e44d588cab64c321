"""The expert's network, compiled."""

import numpy as np

from game.mind import relations
from game.mind.compiling import compiled
from game.mind.features import SIGHTINGS
from game.mind.network import (
    COUNT_SCALE,
    ENDING,
    LEAK,
    ODDS_SCALE,
    PROMISE,
    UNITS,
    WIDTH,
)
from game.mind.relations import AWAITED, COUNTED, TALLIES
from game.mind.small_bots.lines import Cards
from game.mind.solver.states import Record

_COUNT_BITS = 4  # there are at most eight of a face

# The fields that judging needs of the record on which the expert works.
JUDGING_FIELDS = [
    ("inputs", np.float32, WIDTH),
    ("background", np.float32, WIDTH),  # what the tallies and the relations add to the inputs
    ("units", np.float32, UNITS),
    ("seen", np.int64, SIGHTINGS),
    ("relations", np.int64, COUNTED + AWAITED),
    ("strengths", np.float32, COUNTED + AWAITED),
    ("changed", np.uint8, COUNTED + AWAITED),
    ("changes", np.float32, COUNTED + AWAITED),
    ("tallies", np.float32, TALLIES),
    ("unseen", np.int64, _COUNT_BITS),  # for each bit of a count, the faces that have it
    ("unseen_count", np.int64),
    ("stranded", np.int64),
    ("deals_left", np.int64),
    ("suits", np.int64),
]

stage = compiled(relations.stage)
_tally = compiled(relations.tally)
_relate = compiled(relations.relate)


@compiled
def _bit_count(bits: int) -> int:
    """LLVM knows this for what it is, and makes one instruction of it."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def _unseen_among(desk: Record, faces: int) -> int:
    count = 0
    for bit in range(_COUNT_BITS):
        count += _bit_count(faces & desk.unseen[bit]) << bit
    return count


@compiled
def count_cards(desk: Record, network: Record, unseen: Cards, deals_left: int) -> None:
    """Note what is still to come, which holds for every table up to the next new card."""
    desk.deals_left, desk.unseen_count = deals_left, len(unseen)
    desk.stranded = _tally(unseen, desk.tallies)
    desk.unseen[:] = 0
    for face in unseen:
        carry = 1 << face
        for bit in range(_COUNT_BITS):
            desk.unseen[bit], carry = desk.unseen[bit] ^ carry, desk.unseen[bit] & carry
    desk.background[:] = 0
    desk.strengths[:] = 0
    for row in range(TALLIES):
        strength = desk.tallies[row]
        if strength:
            for index in range(WIDTH):
                desk.background[index] += strength * network.tallies[row, index]


@compiled
def judge(desk: Record, network: Record, cards: int, gaps: int, turns: bool) -> tuple[float, float]:
    """Both outputs, given the sum of the columns in `inputs`, and what is `seen`."""
    _relate(desk.seen, desk.stranded, desk.relations)
    # Few relations change from one table to the next, so their sum is only brought up to date.
    share, changed = ODDS_SCALE / max(desk.unseen_count, 1), 0
    for row in range(COUNTED + AWAITED):
        if row < COUNTED:
            strength = np.float32(COUNT_SCALE * _bit_count(desk.relations[row]))
        else:
            strength = np.float32(share * _unseen_among(desk, desk.relations[row]))
        desk.changed[changed], desk.changes[changed] = row, strength - desk.strengths[row]
        changed += strength != desk.strengths[row]
        desk.strengths[row] = strength
    for number in range(changed):
        row, change = desk.changed[number], desk.changes[number]
        for index in range(WIDTH):
            desk.background[index] += change * network.relations[row, index]

    rows = network.features
    first, second, third = stage(desk.suits, desk.deals_left, cards, gaps, turns)
    for index in range(WIDTH):
        total = desk.inputs[index] + desk.background[index]
        total += rows[first, index] + rows[second, index] + rows[third, index]
        desk.inputs[index] = max(total, np.float32(0))

    rows = network.units  # four at a time, since it is the loads that take the time
    for unit in range(0, UNITS, 4):
        a = b = c = d = np.float32(0)
        for index in range(WIDTH):
            a += rows[unit, index] * desk.inputs[index]
            b += rows[unit + 1, index] * desk.inputs[index]
            c += rows[unit + 2, index] * desk.inputs[index]
            d += rows[unit + 3, index] * desk.inputs[index]
        desk.units[unit], desk.units[unit + 1] = a, b
        desk.units[unit + 2], desk.units[unit + 3] = c, d
    head = desk.suits // 2
    ending = promise = np.float32(0)
    for unit in range(UNITS):
        total = desk.units[unit] + network.unit_biases[head, unit]
        desk.units[unit] = max(total, np.float32(LEAK) * total)
        ending += network.outputs[head, ENDING, unit] * desk.units[unit]
        promise += network.outputs[head, PROMISE, unit] * desk.units[unit]
    return float(ending), float(promise)
