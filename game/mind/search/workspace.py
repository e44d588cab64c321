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
from game.mind.features import (
    BARES,
    FACE_SETS,
    FREES,
    LIFTS,
    MOST_FEATURES,
    NEEDS,
    column_features,
    column_lifts,
)
from game.mind.network import WIDTH, aligned
from game.mind.search.evaluation import EVALUATION_FIELDS
from game.mind.search.vectors import filled, load, store
from game.mind.tables import RANK, UNKNOWN, mess

MOST_COLUMNS = 1 << 15
MOST_LINES = 1 << 17
_SLOTS = 2 * MOST_COLUMNS
# A column's hash has its cards as digits in this base, so a move's effect on it is one product.
_BASE = 0x2545F4914F6CDD1D
POWERS = np.array([pow(_BASE, n, 1 << 64) for n in range(RUN_LENGTH + 1)], np.uint64).view(np.int64)

WORKSPACE = np.dtype(
    [
        ("column_inputs", np.float32, (MOST_COLUMNS, WIDTH)),  # sums of their features' weights
        ("column_sets", np.int64, (MOST_COLUMNS, FACE_SETS)),
        ("column_lifts", np.int64, (MOST_COLUMNS, 3, LIFTS)),
        ("column_clearing", np.int16, MOST_COLUMNS),
        ("parent_inputs", np.float32, WIDTH),  # the sum for the line that is being expanded
        *EVALUATION_FIELDS,
        # The columns
        ("column_count", np.int64),
        ("slots", np.uint16, _SLOTS),  # a hash table of their numbers, in which 0 is free
        ("column_key", np.int64, MOST_COLUMNS),
        ("hashes", np.int64, (MOST_COLUMNS, RUN_LENGTH + 1)),  # without its last 0, 1, ... cards
        ("cards", np.uint8, (MOST_COLUMNS, CARD_COUNT)),
        ("height", np.int16, MOST_COLUMNS),
        ("top", np.int16, MOST_COLUMNS),
        ("column_mess", np.int16, MOST_COLUMNS),
        ("stack", np.int16, MOST_COLUMNS),  # the length of the top stack
        ("runs_in", np.int8, (MOST_COLUMNS, RUN_LENGTH + 1)),  # as `tables.runs_in`
        ("breaks", np.int16, MOST_COLUMNS),  # a bit for each number of cards that splits no run
        ("run_left", np.int8, (MOST_COLUMNS, RUN_LENGTH + 1)),  # the top run, without so many cards
        ("freshness", np.float32, MOST_COLUMNS),  # 1 / (1 + the lines with it that were expanded)
        ("features", np.uint16, MOST_FEATURES),
        # The lines
        ("line_count", np.int64),
        ("settled", np.bool_),  # every line without a needless split is listed
        ("line_slots", np.uint32, 2 * MOST_LINES),  # a hash table of their numbers plus 1
        ("key", np.int64, MOST_LINES),
        ("frontier", np.int64, MOST_LINES),  # a heap of those that are still to be expanded
        ("columns", np.uint16, (MOST_LINES, COLUMN_COUNT)),
        ("parent", np.int32, MOST_LINES),
        ("step", np.uint8, (MOST_LINES, 3)),
        ("moves", np.int32, MOST_LINES),
        ("mess", np.int32, MOST_LINES),
        ("card_count", np.int16, MOST_LINES),
        ("gaps", np.int16, MOST_LINES),
        ("turns", np.uint8, MOST_LINES),
        ("value", np.float32, MOST_LINES),
        ("potential", np.float32, MOST_LINES),
        ("cost", np.float32, MOST_LINES),
        ("takers", np.int64, RANK + 1),  # for each rank, the columns whose top card is no higher
        ("steps", np.uint8, (COLUMN_COUNT * (COLUMN_COUNT + RUN_LENGTH), 3)),
    ],
    align=True,
)

helper(mess)
helper(column_features)
helper(column_lifts)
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
def scrambled(column_hash: int) -> int:
    """A column's key. Unlike hashes, keys can be added up to tell tables apart."""
    key = (column_hash ^ column_hash >> 29) * _BASE
    return key ^ key >> 32


@helper
def find_column(work: Record, key: int) -> int:
    """The slot that holds the number of the column with this key, or else a free one."""
    slot = key & _SLOTS - 1
    while work.slots[slot] and work.column_key[work.slots[slot]] != key:
        slot = slot + 1 & _SLOTS - 1
    return slot


@helper
def intern_column(work: Record, network: Record, height: int) -> int:
    """The number of the column that has just been written in the first free row of `cards`."""
    new = work.column_count
    column_hash = 1
    for place in range(height + 1):
        work.hashes[new, min(height - place, RUN_LENGTH)] = column_hash
        column_hash = column_hash * _BASE + work.cards[new, min(place, CARD_COUNT - 1)]
    key = scrambled(work.hashes[new, 0])
    slot = find_column(work, key)
    if not work.slots[slot]:
        work.slots[slot], work.column_key[new], work.height[new] = new, key, height
        work.freshness[new] = 1
        work.column_count += 1
        _describe(work, network, new)
    return int(work.slots[slot])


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
    breaks, run = 1 << stack, 0
    for count in range(stack - 1, -1, -1):
        if run and work.runs_in[column, count + 2] > work.runs_in[column, count + 1]:
            breaks, run = breaks | 2 << count, 0
        run += 1
        work.run_left[column, count] = run
    work.stack[column], work.breaks[column] = stack, breaks
    work.column_clearing[column] = column_lifts(cards, work.column_lifts[column].ravel())
    store(work.column_sets, column, filled(work.sets, 0))
    inputs = filled(work.inputs, 0)
    for number in range(column_features(cards, work.features, work.column_sets[column])):
        inputs += load(network.features, work.features[number])
    store(work.column_inputs, column, inputs)


@helper
def lay_lifts(work: Record, index: int, column: int) -> None:
    """Hand `evaluate` the lifts of one of the table's columns."""
    store(work.needs, index, load(work.column_lifts, 3 * column + NEEDS))
    store(work.bares, index, load(work.column_lifts, 3 * column + BARES))
    store(work.frees, index, load(work.column_lifts, 3 * column + FREES))
    work.clearing[index] = work.column_clearing[column]
