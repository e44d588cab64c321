"""The memory in which a search works: its lines, and a cache of the columns that it has met.

The tables of one search share most of their columns. So each column is worked out once and given a
number, and a table is ten numbers. Everything is in one record, since numba would count references
to each separate array.
"""

import threading

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import CARD_COUNT, RUN_LENGTH
from game.mind.compiling import Record, helper
from game.mind.features import FACE_SETS, MOST_FEATURES, column_features
from game.mind.network import WIDTH, aligned
from game.mind.search.evaluation import EVALUATION_FIELDS
from game.mind.tables import RANK, UNKNOWN, mess

MOST_COLUMNS = 1 << 15
MOST_LINES = 1 << 17
_SLOTS = 2 * MOST_COLUMNS

WORKSPACE = np.dtype(
    [
        ("column_inputs", np.float32, (MOST_COLUMNS, WIDTH)),  # sums of their features' weights
        ("column_sets", np.int64, (MOST_COLUMNS, FACE_SETS)),
        ("parent_inputs", np.float32, WIDTH),  # the sum for the line that is being expanded
        *EVALUATION_FIELDS,
        # The columns
        ("column_count", np.int64),
        ("slots", np.int16, _SLOTS),  # a hash table of their numbers, in which 0 is free
        ("column_key", np.int64, MOST_COLUMNS),
        ("cards", np.uint8, (MOST_COLUMNS, CARD_COUNT)),
        ("height", np.int16, MOST_COLUMNS),
        ("top", np.int16, MOST_COLUMNS),
        ("column_mess", np.int16, MOST_COLUMNS),
        ("stack", np.int16, MOST_COLUMNS),  # the length of the top stack
        ("runs_in", np.int8, (MOST_COLUMNS, RUN_LENGTH + 2)),  # as `tables.runs_in`
        ("features", np.uint16, MOST_FEATURES),
        # The lines
        ("line_count", np.int64),
        ("splitting", np.bool_),  # only lines that split a run needlessly are left to list
        ("columns", np.uint16, (MOST_LINES, COLUMN_COUNT)),
        ("parent", np.int32, MOST_LINES),
        ("step", np.int8, (MOST_LINES, 3)),
        ("moves", np.int32, MOST_LINES),
        ("mess", np.int32, MOST_LINES),
        ("card_count", np.int16, MOST_LINES),
        ("gaps", np.int16, MOST_LINES),
        ("turns", np.uint8, MOST_LINES),
        ("value", np.float32, MOST_LINES),
        ("potential", np.float32, MOST_LINES),
        ("steps", np.int64, (COLUMN_COUNT * (COLUMN_COUNT + RUN_LENGTH), 3)),
    ],
    align=True,
)

helper(mess)
helper(column_features)
_this_thread = threading.local()


def blank_workspace(suits: int) -> Record:
    """This thread's workspace, emptied. Allocating one takes longer than a short search."""
    if not hasattr(_this_thread, "workspace"):
        _this_thread.workspace = aligned(WORKSPACE)[0]
    work = _this_thread.workspace
    work["suits"], work["column_count"] = suits, 1
    work["slots"][:] = 0
    return work


@helper
def intern_column(work: Record, network: Record, height: int) -> int:
    """The number of the column that has just been written in the first free row of `cards`."""
    new = work.column_count
    key = 1
    for place in range(height):
        key = (key + work.cards[new, place]) * 0x2545F4914F6CDD1D
    key = (key ^ key >> 29) * 0x2545F4914F6CDD1D
    key ^= key >> 32
    slot = key % _SLOTS
    while work.slots[slot]:
        if work.column_key[work.slots[slot]] == key:
            return int(work.slots[slot])
        slot = (slot + 1) % _SLOTS
    work.slots[slot], work.column_key[new], work.height[new] = new, key, height
    work.column_count += 1
    _describe(work, network, new)
    return int(new)


@helper
def _describe(work: Record, network: Record, column: int) -> None:
    cards = work.cards[column, : work.height[column]]
    work.top[column] = cards[-1] if len(cards) else 0
    work.column_mess[column] = mess(cards)
    stack = runs = 0
    for place in range(len(cards) - 1, -1, -1):
        if cards[place] == UNKNOWN or cards[place] & RANK != (cards[-1] & RANK) + stack:
            break
        runs += stack == 0 or cards[place] != cards[place + 1] + 1
        stack += 1
        work.runs_in[column, stack] = runs
    work.stack[column], work.runs_in[column, stack + 1] = stack, runs + 1
    work.column_inputs[column] = 0
    work.column_sets[column] = 0
    for number in range(column_features(cards, work.features, work.column_sets[column])):
        feature = work.features[number]
        for index in range(WIDTH):
            work.column_inputs[column, index] += network.features[feature, index]
