"""The network's inputs: features of each column and of the table, and relations between columns.

numba compiles these very functions, so they keep to plain loops and arithmetic. That also lets
those about a whole table take numpy's arrays, and serve many tables at once.
Any change here calls for new weights: `python -m tools.train_network`.
"""

from collections.abc import Collection, MutableSequence
from typing import Any, TypeAlias

import numpy as np

from game.engine.cards import CARD_COUNT, KING, RUN_LENGTH
from game.mind.tables import RANK, SUIT_STRIDE, UNKNOWN

Faces: TypeAlias = Any  # a bit for each face, in an integer or in each of an array of them

# A run's *depth* is 0 in the open, 1 elsewhere in the top stack, and one more for each stack
# further down. Its *footing* is what it lies on:
_ON_TABLE, _ON_FACE_DOWN, _ON_HIGHER, _ON_LOWER, _ON_OTHER_SUIT = range(5)

# Where each family of features starts.
_BARE = 0  # by cards face down: an empty column, or one that is about to turn a card
_RUN_HEAD = _BARE + 6  # by rank, depth and footing
_RUN_TAIL = _RUN_HEAD + 13 * 5 * 5  # by rank, depth and the runs above
_RUN_SIZE = _RUN_TAIL + 13 * 5 * 3  # by length and the runs above
_RUN_SPAN = _RUN_SIZE + 13 * 7  # by both ranks, and a coarser depth
_RUN_BURDEN = _RUN_SPAN + 13 * 13 * 3  # by head, depth, and the runs and face-down cards under it
_STACK_BASE = _RUN_BURDEN + 13 * 5 * 6  # by head, the rank under it, and whether it is covered
_STACK_SIZE = _STACK_BASE + 13 * 13 * 2  # by the stacks above, its runs and its footing
_COLUMN = _STACK_SIZE + 4 * 6 * 4  # by cards face down, stacks, and changes of suit in them
_COLUMN_KING = _COLUMN + 6 * 6 * 6  # by cards face down, stacks, and whether a King is in the way
_STAGE = _COLUMN_KING + 6 * 6 * 2  # by suits, deals left, and whether a card turns next
_RUNS_LEFT = _STAGE + 3 * 6 * 2  # by their number and deals left
_GAPS = _RUNS_LEFT + 9 * 6  # by their number, deals left, and whether a card turns next
_CLEARING = _GAPS + 5 * 6 * 2  # by cards face down, runs, gaps, and places lacking now and soon
_SUIT = _CLEARING + 3 * 4 * 3 * 5 * 2  # by its links, and its ranks out of sight and out of reach
ON_FACE_DOWN = _CLEARING + 4 * 3 * 5 * 2  # the first of those that has a card face down
FEATURES = _SUIT + 13 * 4 * 4
MOST_FEATURES = 7 * CARD_COUNT + 2  # in one column

# Each column also yields these sets of faces. `relations` compares their unions over the table.
HEADS = 0  # the highest cards of runs, for depths 0, 1, 2 and more
TAILS = HEADS + 4  # their lowest cards, likewise
(
    LOOSE,  # the highest card of the top stack
    LOOSE_RUN,  # the same, if that stack is a single run
    LOOSE_ON_FACE_DOWN,
    LOOSE_ON_TABLE,
    UNDER_LOOSE,
    COVERED_LOOSE,  # the highest card of any other stack
    NEAR,  # every card of the two top stacks
    SHOWN,
    LINKED,  # the cards that lie on the next of their suit
) = range(TAILS + 4, TAILS + 13)
FACE_SETS = LINKED + 1

# A *lift* takes runs off a column: one, two, three, or all. It has these sets:
(
    NEEDS,  # the ranks that its runs must go on, as `column_lifts` explains
    BARES,  # the lowest card of the run that is then open
    FREES,  # and the highest card of that run
) = range(3)
LIFTS = 4
REACHES = 8  # the sets that `relations` is given about the lifts
_IMPOSSIBLE = 0x7FFF_FFFF_7FFF_FFFF  # as `NEEDS`

# A relation is a set of faces too. For the first `COUNTED` the input is the size of the set, and
# for the others it is the chance that the next card is in the set.
COUNTED = 70
RELATIONS = COUNTED + 18
TALLIES = 2 * RUN_LENGTH

_EACH_SUIT = 0x0001_0001_0001_0001
_ONE_SUIT = (2 << KING) - 2
_ALL_FACES = _ONE_SUIT * _EACH_SUIT
_ABOVE_KINGS = (2 << KING) * _EACH_SUIT


def column_features(
    column: bytes, features: MutableSequence[int], sets: MutableSequence[int]
) -> int:
    """Write the column's features and return their number. Add its faces to the face `sets`."""
    end = len(column)
    if end == 0 or column[end - 1] == UNKNOWN:
        features[0] = _BARE + min(end, 5)
        return 1
    under = 0
    for index in range(1, end):
        under += column[index - 1] != column[index] + 1
    found = above = stacks = in_stack = king_in_the_way = 0
    while end and column[end - 1] != UNKNOWN:
        start = end - 1
        while start and column[start - 1] == column[start] + 1:
            start -= 1
        head, tail = (column[start] & RANK) - 1, (column[end - 1] & RANK) - 1
        base = (column[start - 1] & RANK) - 1
        if start == 0:
            footing = _ON_TABLE
        elif column[start - 1] == UNKNOWN:
            footing = _ON_FACE_DOWN
        elif base == head + 1:
            footing = _ON_OTHER_SUIT
        else:
            footing = _ON_HIGHER if base > head else _ON_LOWER
        depth = min(stacks + 1, 4) if above else 0
        features[found] = _RUN_HEAD + (head * 5 + depth) * 5 + footing
        features[found + 1] = _RUN_TAIL + (tail * 5 + depth) * 3 + min(above - depth, 2)
        features[found + 2] = _RUN_SIZE + (head - tail) * 7 + min(above, 6)
        features[found + 3] = _RUN_SPAN + (head * 13 + tail) * 3 + (min(depth, 3) + 1) // 2
        features[found + 4] = _RUN_BURDEN + (head * 5 + depth) * 6 + min(under - above, 5)
        found += 5

        head_bit, tail_bit = 1 << column[start], 1 << column[end - 1]
        sets[HEADS + min(depth, 3)] |= head_bit
        sets[TAILS + min(depth, 3)] |= tail_bit
        sets[SHOWN] |= 2 * head_bit - tail_bit
        sets[LINKED] |= head_bit - tail_bit
        if stacks < 2:
            sets[NEAR] |= 2 * head_bit - tail_bit
        if footing == _ON_OTHER_SUIT:
            in_stack += 1
        else:
            features[found] = _STACK_SIZE + (min(stacks, 3) * 6 + min(in_stack, 5)) * 4 + footing
            found += 1
            if footing >= _ON_HIGHER:
                features[found] = _STACK_BASE + (head * 13 + base) * 2 + min(stacks, 1)
                found += 1
            if stacks:
                sets[COVERED_LOOSE] |= head_bit
            else:
                sets[LOOSE] |= head_bit
                sets[LOOSE_RUN] |= head_bit * (above == 0)
                sets[LOOSE_ON_FACE_DOWN] |= head_bit * (footing == _ON_FACE_DOWN)
                sets[LOOSE_ON_TABLE] |= head_bit * (footing == _ON_TABLE)
                if footing >= _ON_HIGHER:
                    sets[UNDER_LOOSE] |= 1 << column[start - 1]
            king_in_the_way |= start > 0 and head == KING - 1
            stacks, in_stack = stacks + 1, 0
        above, end = above + 1, start
    shape = min(end, 5) * 6 + min(stacks - 1, 5)
    features[found] = _COLUMN + shape * 6 + min(above - stacks, 5)
    features[found + 1] = _COLUMN_KING + shape * 2 + king_in_the_way
    return found + 2


def column_lifts(column: bytes, lifts: MutableSequence[int]) -> int:
    """Write `LIFTS` sets of each kind, and return where the column's `clearing_feature`s start.

    `NEEDS` has the ranks that are needed once, then those needed twice. Its upper half has the same
    for a table with an empty column, through which a stack can move in one piece.
    """
    for index in range(3 * LIFTS):
        lifts[index] = _IMPOSSIBLE if index < LIFTS else 0
    end = len(column)
    runs = by_runs = by_stacks = offered = 0
    while end and column[end - 1] != UNKNOWN:
        start = end - 1
        while start and column[start - 1] == column[start] + 1:
            start -= 1
        if 0 < runs < LIFTS:
            lifts[BARES * LIFTS + runs - 1] = 1 << column[end - 1]
            lifts[FREES * LIFTS + runs - 1] = 1 << column[start]
        wanted = 2 << (column[start] & RANK)
        need = wanted & ~offered  # a run that has already moved may take this one
        offered = offered & ~wanted | 1 << (column[end - 1] & RANK)
        by_runs |= need | (need & by_runs) << 16
        with_this = by_stacks | need | (need & by_stacks) << 16
        if not start or 1 << (column[start - 1] & RANK) != wanted:
            by_stacks = with_this
        lifts[min(runs, LIFTS - 1)] = lifts[LIFTS - 1] = by_runs | with_this << 32
        runs, end = runs + 1, start
    return _CLEARING + (min(end, 2) * 4 + min(max(runs - 1, 0), 3)) * 3 * 5 * 2


def ranks(faces: Faces) -> Faces:
    folded = faces | faces >> 32
    return (folded | folded >> 16) & _ONE_SUIT


def bit_count(bits: Any) -> Any:
    return np.bitwise_count(bits).astype(np.int64)


def clearing_feature(first: Any, gaps: Any, lacking_now: Any, lacking_soon: Any) -> Any:
    """How far a column is from being cleared, by the places that its runs lack."""
    lack = np.minimum(gaps, 2) * 5 + np.minimum(lacking_soon, 4)
    return first + lack * 2 + (lacking_now > lacking_soon)


def suit_feature(sets: Any, suit: Any) -> Any:
    """How far a suit is from making a complete run."""
    faces = _ONE_SUIT << SUIT_STRIDE * suit
    out_of_sight = np.minimum(bit_count(faces & ~sets[SHOWN]), 3)
    out_of_reach = np.minimum(bit_count(faces & sets[SHOWN] & ~sets[NEAR]), 3)
    return _SUIT + (bit_count(faces & sets[LINKED]) * 4 + out_of_sight) * 4 + out_of_reach


def table_features(
    suits: int, deals_left: int, cards: Any, gaps: Any, turns: Any
) -> tuple[Any, Any, Any]:
    return (
        _STAGE + (suits // 2 * 6 + deals_left) * 2 + turns,
        _RUNS_LEFT + (cards + 10 * deals_left) // RUN_LENGTH * 6 + deals_left,
        _GAPS + ((gaps - (gaps > 4) * (gaps - 4)) * 6 + deals_left) * 2 + turns,
    )


def tally(unseen: Collection[int], tallies: Any) -> int:
    """Write how many cards of each rank are unseen, and how many face-up ones are stranded.

    A rank is stranded if more of it is face up than of the rank above. Returns those ranks.
    """
    tallies[:] = 0
    for face in unseen:
        tallies[(face & RANK) - 1] += 0.25
    stranded = 0
    for rank in range(1, KING):
        if tallies[rank] > tallies[rank - 1]:
            tallies[RUN_LENGTH + rank] = tallies[rank] - tallies[rank - 1]
            stranded |= 1 << rank
    tallies[RUN_LENGTH] = len(unseen) / 50
    return stranded


def relations(sets: Any, reach: Any, stranded: int, found: Any) -> None:
    """Write the table's relations to `found`, given the unions of its columns' face `sets`.

    `reach` has what is bared, then what is freed, by the lifts that lack at most 0, 1 and 2 places.
    Then come the ranks that alone stop a column from being emptied, and from turning a card.
    """
    # Runs that would join, by how deep each lies.
    for upper in range(4):
        wanted = sets[HEADS + upper] << 1
        for lower in range(4):
            found[4 * upper + lower] = wanted & sets[TAILS + lower]

    # Stacks that have a card to go on: in the open, in a top stack, or just under one.
    tops, uncovered = ranks(sets[TAILS]), ranks(sets[UNDER_LOOSE])
    near = tops | ranks(sets[TAILS + 1])
    movers = (HEADS, LOOSE, LOOSE_RUN, LOOSE_ON_FACE_DOWN, LOOSE_ON_TABLE, COVERED_LOOSE)
    for number, mover in enumerate(movers):
        wanted = ranks(sets[mover]) << 1
        found[16 + number] = wanted & tops
        found[22 + number] = wanted & near
        found[28 + number] = wanted & uncovered
        found[COUNTED + number] = (wanted & _ONE_SUIT) * _EACH_SUIT
    loose = ranks(sets[LOOSE])
    found[34] = sets[LOOSE] << 1 & sets[TAILS]
    found[35] = sets[LOOSE] << 1 & sets[TAILS + 1]
    found[36] = sets[LOOSE] << 1 & sets[UNDER_LOOSE]
    found[37] = sets[COVERED_LOOSE] << 1 & (sets[TAILS] | sets[TAILS + 1])
    found[38] = tops >> 2
    found[39] = near >> 2
    found[40] = loose & _ONE_SUIT >> 1

    # Stranded ranks, and the places that they need.
    found[41] = stranded & loose
    found[42] = stranded & ranks(sets[COVERED_LOOSE])
    found[43] = stranded << 1 & tops
    found[44] = stranded << 1 & near
    found[45] = stranded << 1 & uncovered
    found[46] = stranded << 1 & ranks(sets[TAILS + 2])
    found[47] = stranded << 1 & ranks(sets[TAILS + 3])

    # Suits that lack no card, at most one, and so on: within easy reach, and anywhere in sight.
    for number, sighting in enumerate((NEAR, SHOWN)):
        lacking = ~sets[sighting] & _ALL_FACES
        for spared in range(5):
            found[48 + 5 * number + spared] = ~(lacking + _ALL_FACES) & _ABOVE_KINGS
            lacking = lacking & (lacking | _ABOVE_KINGS) - _EACH_SUIT

    # What lifts would allow.
    for upper in range(3):
        wanted = (sets[HEADS] | reach[3 + upper]) << 1
        for lower in range(3):
            found[58 + 3 * upper + lower] = wanted & (sets[TAILS] | reach[lower])
    soon = tops | ranks(reach[0])
    found[67] = soon >> 2
    found[68] = stranded << 1 & soon
    found[69] = (tops | ranks(reach[1])) >> 2
    found[COUNTED + 12] = (soon >> 1) * _EACH_SUIT
    found[COUNTED + 13] = reach[0] >> 1
    found[COUNTED + 14] = reach[3] << 1
    found[COUNTED + 15] = reach[1] >> 1
    found[COUNTED + 16] = (reach[6] & _ONE_SUIT) * _EACH_SUIT
    found[COUNTED + 17] = (reach[7] & _ONE_SUIT) * _EACH_SUIT

    # New cards that could be moved, or that would join a run.
    found[COUNTED + 6] = (tops >> 1) * _EACH_SUIT
    found[COUNTED + 7] = (near >> 1) * _EACH_SUIT
    found[COUNTED + 8] = (tops >> 1 | loose << 1) * _EACH_SUIT
    found[COUNTED + 9] = sets[TAILS] >> 1
    found[COUNTED + 10] = sets[TAILS + 1] >> 1
    found[COUNTED + 11] = (sets[HEADS] | sets[HEADS + 1]) << 1
