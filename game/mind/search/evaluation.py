"""The network's forward pass, compiled. Its intermediate results live in the workspace."""

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import SUITS
from game.mind import features
from game.mind.compiling import Cards, Record, helper
from game.mind.features import (
    COUNTED,
    FACE_SETS,
    LIFTS,
    ON_FACE_DOWN,
    REACHES,
    RELATIONS,
    TAILS,
    TALLIES,
    clearing_feature,
    ranks,
    relations,
    suit_feature,
    table_features,
    tally,
)
from game.mind.network import COUNT_SCALE, LEAK, ODDS_SCALE, POTENTIAL, UNITS, VALUE, WIDTH, stage
from game.mind.search.vectors import (
    bit_count,
    compile_as_bit_count,
    filled,
    larger,
    load,
    lowest_bit,
    nonzero_lanes,
    store,
    total,
)

_TABLE_FEATURES = COLUMN_COUNT + len(SUITS) + 3  # for each column, each suit and the whole
_COUNT_BITS = 4  # there are at most eight of a face

EVALUATION_FIELDS = [
    ("inputs", np.float32, WIDTH),
    ("background", np.float32, WIDTH),  # what the tallies and the relations add to the inputs
    ("units", np.float32, UNITS),
    ("sets", np.int64, FACE_SETS),
    ("needs", np.int64, (COLUMN_COUNT, LIFTS)),
    ("bares", np.int64, (COLUMN_COUNT, LIFTS)),
    ("frees", np.int64, (COLUMN_COUNT, LIFTS)),
    ("clearing", np.int64, COLUMN_COUNT),  # what `column_lifts` returned
    ("reach", np.int64, REACHES),
    ("table_features", np.int64, _TABLE_FEATURES),
    ("relations", np.int64, RELATIONS),
    ("strengths", np.float32, RELATIONS),
    ("new_strengths", np.float32, RELATIONS),
    ("changes", np.float32, RELATIONS),
    ("tallies", np.float32, TALLIES),
    ("unseen", np.int64, _COUNT_BITS),  # for each bit of a count, the faces that have it
    ("unseen_count", np.int64),
    ("stranded", np.int64),
    ("deals_left", np.int64),
    ("suits", np.int64),
]

helper(relations)
compile_as_bit_count(features.bit_count)
helper(clearing_feature)
helper(ranks)
helper(suit_feature)
helper(stage)
helper(table_features)
helper(tally)


@helper
def win_chance(log_odds: float) -> float:
    return float(1 / (1 + np.exp(-log_odds)))


@helper
def _unseen_among(work: Record, faces: int) -> int:
    count = 0
    for bit in range(_COUNT_BITS):
        count += bit_count(faces & work.unseen[bit]) << bit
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
    work.strengths[:] = 0
    background = filled(work.background, 0)
    for row in range(TALLIES):
        background += filled(work.background, work.tallies[row]) * load(network.tallies, row)
    store(work.background, 0, background)


@helper
def _try_lifts(work: Record, gaps: int) -> None:
    """Work out the `reach`, and the columns' clearing features.

    A run can go on a top card, or on one that another lift bares without lacking a place.
    """
    half = 32 if gaps else 0
    absent = ~ranks(work.sets[TAILS]) & 0xFFFF_FFFF
    needs, bares, frees = work.needs.ravel(), work.bares.ravel(), work.frees.ravel()
    bared = 0
    for lift in range(COLUMN_COUNT * LIFTS):
        bared |= bares[lift] if needs[lift] >> half & absent == 0 else 0
    still_absent = absent & ~ranks(bared)
    bared = bared_1 = bared_2 = freed = freed_1 = freed_2 = 0
    for lift in range(COLUMN_COUNT * LIFTS):
        lacking = bit_count(needs[lift] >> half & still_absent)
        bared |= bares[lift] * (lacking == 0)
        freed |= frees[lift] * (lacking == 0)
        bared_1 |= bares[lift] * (lacking <= 1)
        freed_1 |= frees[lift] * (lacking <= 1)
        bared_2 |= bares[lift] * (lacking <= 2)
        freed_2 |= frees[lift] * (lacking <= 2)
    to_empty = to_turn = 0
    for column in range(COLUMN_COUNT):
        need, first = work.needs[column, LIFTS - 1] >> half, work.clearing[column]
        lacking = bit_count(need & still_absent)
        work.table_features[column] = clearing_feature(
            first, gaps, bit_count(need & absent), lacking
        )
        only = (need & still_absent) * (lacking == 1)
        to_empty |= only * (first < ON_FACE_DOWN)
        to_turn |= only * (first >= ON_FACE_DOWN)
    for index, faces in enumerate(
        (bared, bared_1, bared_2, freed, freed_1, freed_2, to_empty, to_turn)
    ):
        work.reach[index] = faces


@helper
def evaluate(
    work: Record, network: Record, cards: int, gaps: int, turns: bool
) -> tuple[float, float]:
    """The value and the potential of a table whose columns are summed in `inputs` and `sets`.

    Their lifts must have been laid out too.
    """
    _try_lifts(work, gaps)
    for index, feature in enumerate(
        table_features(work.suits, work.deals_left, cards, gaps, turns)
    ):
        work.table_features[_TABLE_FEATURES - 1 - index] = feature
    for suit in range(len(SUITS)):
        work.table_features[COLUMN_COUNT + suit] = suit_feature(work.sets, suit)
    relations(work.sets, work.reach, work.stranded, work.relations)
    for row in range(COUNTED):
        work.new_strengths[row] = np.float32(COUNT_SCALE) * np.float32(
            bit_count(work.relations[row])
        )
    share = np.float32(ODDS_SCALE) / np.float32(max(work.unseen_count, 1))
    for row in range(COUNTED, RELATIONS):
        work.new_strengths[row] = share * np.float32(_unseen_among(work, work.relations[row]))

    # Few relations change from one table to the next, so only those are added to the sum.
    changes = load(work.new_strengths, 0) - load(work.strengths, 0)
    store(work.changes, 0, changes)
    store(work.strengths, 0, load(work.new_strengths, 0))
    inputs = load(work.background, 0)
    for first in range(0, RELATIONS, 64):
        changed = nonzero_lanes(changes, first)
        while changed:
            row = first + lowest_bit(changed)
            inputs += filled(work.inputs, work.changes[row]) * load(network.relations, row)
            changed &= changed - 1
    store(work.background, 0, inputs)

    inputs += load(work.inputs, 0)
    for index in range(_TABLE_FEATURES):
        inputs += load(network.features, work.table_features[index])
    inputs = larger(inputs, filled(work.inputs, 0))
    store(work.inputs, 0, inputs)

    now = stage(work.suits, work.deals_left)
    units = load(network.unit_biases, now)
    for first in range(0, WIDTH, 64):
        active = nonzero_lanes(inputs, first)
        while active:
            row = first + lowest_bit(active)
            units += filled(work.units, work.inputs[row]) * load(network.units, now * WIDTH + row)
            active &= active - 1
    units = larger(units, filled(work.units, LEAK) * units)
    store(work.units, 0, units)
    value = total(units * load(network.outputs, 2 * now + VALUE))
    return float(value), float(total(units * load(network.outputs, 2 * now + POTENTIAL)))
