"""What the expert's network notices in one column.

numba compiles this very function for the expert, so it keeps to plain loops. A change to what it
notices calls for new weights: `python -m tools.train_expert`.
"""

from collections.abc import MutableSequence

from game.engine.cards import CARD_COUNT, KING
from game.mind.tables import RANK, UNKNOWN

# A *stack* is cards in order of rank, whatever their suits. A run's *depth* is 0 in the open, 1
# elsewhere in the top stack, and one more for each stack further down. Its *footing* is one of:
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
COLUMN_FEATURES = _COLUMN_KING + 6 * 6 * 2
MOST_FEATURES = 7 * CARD_COUNT + 2  # in one column

# A *sighting* is a set of faces, one bit each. Those of all columns are united, and then compared.
HEADS = 0  # of runs, for depths 0, 1, 2 and more
TAILS = HEADS + 4  # likewise
(
    LOOSE,  # heads the top stack
    LOOSE_RUN,  # and that stack is a single run
    LOOSE_ON_FACE_DOWN,
    LOOSE_ON_TABLE,
    UNDER_LOOSE,
    COVERED_LOOSE,  # heads any other stack
    NEAR,  # anywhere in the two top stacks
    SHOWN,
) = range(TAILS + 4, TAILS + 12)
SIGHTINGS = SHOWN + 1


def survey(column: bytes, features: MutableSequence[int], seen: MutableSequence[int]) -> int:
    """Write the column's features and return their number. Add its faces to those `seen`."""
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
        seen[HEADS + min(depth, 3)] |= head_bit
        seen[TAILS + min(depth, 3)] |= tail_bit
        seen[SHOWN] |= 2 * head_bit - tail_bit
        if stacks < 2:
            seen[NEAR] |= 2 * head_bit - tail_bit
        if footing == _ON_OTHER_SUIT:
            in_stack += 1
        else:
            features[found] = _STACK_SIZE + (min(stacks, 3) * 6 + min(in_stack, 5)) * 4 + footing
            found += 1
            if footing >= _ON_HIGHER:
                features[found] = _STACK_BASE + (head * 13 + base) * 2 + min(stacks, 1)
                found += 1
            if stacks:
                seen[COVERED_LOOSE] |= head_bit
            else:
                seen[LOOSE] |= head_bit
                seen[LOOSE_RUN] |= head_bit * (above == 0)
                seen[LOOSE_ON_FACE_DOWN] |= head_bit * (footing == _ON_FACE_DOWN)
                seen[LOOSE_ON_TABLE] |= head_bit * (footing == _ON_TABLE)
                if footing >= _ON_HIGHER:
                    seen[UNDER_LOOSE] |= 1 << column[start - 1]
            king_in_the_way |= start > 0 and head == KING - 1
            stacks, in_stack = stacks + 1, 0
        above, end = above + 1, start
    shape = min(end, 5) * 6 + min(stacks - 1, 5)
    features[found] = _COLUMN + shape * 6 + min(above - stacks, 5)
    features[found + 1] = _COLUMN_KING + shape * 2 + king_in_the_way
    return found + 2
