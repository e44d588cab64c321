"""What the easy, medium and hard bots notice about a table.

The bots compile these very functions with numba, so each keeps to plain loops and calls no other.
A change to the features calls for new weights: `python -m tools.train_network`.
"""

from game.engine.cards import KING, RUN_LENGTH
from game.mind.tables import RANK, UNKNOWN

# Where each family of features starts.
_GAP = 0
_TURNING = 1  # by cards face down
_RUN_HEAD = _TURNING + 5  # by rank, depth and footing
_RUN_TAIL = _RUN_HEAD + 13 * 5 * 4  # by rank and depth
_RUN_SIZE = _RUN_TAIL + 13 * 5  # by length, and whether it is covered
_RUN_SPAN = _RUN_SIZE + 13 * 2  # by both ranks, and a coarser depth
_RUN_BURDEN = _RUN_SPAN + 13 * 13 * 3  # by head, depth, and the runs and face-down cards under it
_RUN_BASE = _RUN_BURDEN + 13 * 5 * 6  # by head, the rank under it, and whether it is covered
_COLUMN = _RUN_BASE + 13 * 13 * 2  # by cards face down, runs out of order and on another suit
_STAGE = _COLUMN + 6 * 5 * 5  # by suits, deals left, and whether a card turns next
_RUNS_LEFT = _STAGE + 3 * 6 * 2
_GAPS = _RUNS_LEFT + 9
_OPEN_RANKS = _GAPS + 4  # by their number, and whether a card turns next
FEATURE_COUNT = _OPEN_RANKS + 11 * 2

_ON_TABLE, _ON_FACE_DOWN, _ON_OTHER_SUIT, _OUT_OF_ORDER = range(4)


def mess(column: bytes) -> int:
    """A rough cost, which steers a search towards few and long runs."""
    total = run = 0
    for index in range(len(column) - 1, -1, -1):
        if column[index] == UNKNOWN:
            return total + 50 * (index + 2)
        run += 1
        if index == 0 or column[index - 1] != column[index] + 1:
            total += 50 if index == 0 and column[0] & RANK == KING else 115
            total += 3 * run * (RUN_LENGTH - run)
            run = 0
    return total


def column_features(column: bytes) -> list[int]:
    end = len(column)
    if end == 0:
        return [_GAP]
    if column[end - 1] == UNKNOWN:
        return [_TURNING + min(end, 5) - 1]
    features = []
    depth = out_of_order = on_other_suit = 0
    under = 1
    for index in range(1, end):
        under += column[index - 1] != column[index] + 1
    while end and column[end - 1] != UNKNOWN:
        start = end - 1
        while start and column[start - 1] == column[start] + 1:
            start -= 1
        head, tail = column[start] & RANK, column[end - 1] & RANK
        if start == 0:
            footing = _ON_TABLE
        elif column[start - 1] == UNKNOWN:
            footing = _ON_FACE_DOWN
        elif column[start - 1] & RANK == head + 1:
            footing = _ON_OTHER_SUIT
            on_other_suit += 1
        else:
            footing = _OUT_OF_ORDER
            out_of_order += 1
        features.append(_RUN_HEAD + ((head - 1) * 5 + depth) * 4 + footing)
        features.append(_RUN_TAIL + (tail - 1) * 5 + depth)
        features.append(_RUN_SIZE + (end - start - 1) * 2 + min(depth, 1))
        features.append(_RUN_SPAN + ((head - 1) * 13 + tail - 1) * 3 + (min(depth, 3) + 1) // 2)
        under -= 1
        features.append(_RUN_BURDEN + ((head - 1) * 5 + depth) * 6 + min(under, 5))
        if footing >= _ON_OTHER_SUIT:
            base = column[start - 1] & RANK
            features.append(_RUN_BASE + ((head - 1) * 13 + base - 1) * 2 + min(depth, 1))
        # Depth is 0 in the open, 1 under cards in order, and one more for each break above.
        depth = min(4, max(depth, 1) + (footing == _OUT_OF_ORDER))
        end = start
    features.append(_COLUMN + (min(end, 5) * 5 + min(out_of_order, 4)) * 5 + min(on_other_suit, 4))
    return features


def table_features(
    suits: int, deals_left: int, cards: int, gaps: int, open_ranks: int, turns: bool
) -> list[int]:
    """`open_ranks` counts the different ranks on which a card could be laid."""
    return [
        _STAGE + (suits // 2 * 6 + deals_left) * 2 + turns,
        _RUNS_LEFT + (cards + 10 * deals_left) // RUN_LENGTH,
        _GAPS + min(gaps, 3),
        _OPEN_RANKS + open_ranks * 2 + turns,
    ]
