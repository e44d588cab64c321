"""The one record on which the expert works, and the columns that it remembers there.

Most tables of a search share most of their columns. So each column is surveyed once and given a
number, and a table is ten numbers. One record, since numba counts references to each array.
"""

import numpy as np

from game.engine.board import COLUMN_COUNT
from game.engine.cards import CARD_COUNT, RUN_LENGTH
from game.mind import features, measures
from game.mind.compiling import compiled
from game.mind.features import MOST_FEATURES, SIGHTINGS
from game.mind.network import WIDTH, aligned
from game.mind.search.evaluation import JUDGING_FIELDS
from game.mind.solver.states import Record
from game.mind.tables import RANK, UNKNOWN

MOST_COLUMNS = 1 << 15
MOST_LINES = 1 << 17
_SLOTS = 2 * MOST_COLUMNS

DESK = np.dtype(
    [
        ("column_inputs", np.float32, (MOST_COLUMNS, WIDTH)),
        ("column_seen", np.int64, (MOST_COLUMNS, SIGHTINGS)),
        ("parent_inputs", np.float32, WIDTH),
        *JUDGING_FIELDS,
        ("column_count", np.int64),
        ("slots", np.int16, _SLOTS),  # a hash table of columns, in which 0 is none
        ("column_key", np.int64, MOST_COLUMNS),
        ("cards", np.uint8, (MOST_COLUMNS, CARD_COUNT)),
        ("height", np.int16, MOST_COLUMNS),
        ("top", np.int16, MOST_COLUMNS),
        ("column_mess", np.int16, MOST_COLUMNS),
        ("stack", np.int16, MOST_COLUMNS),  # how many cards at the end are in order of rank
        ("runs_in", np.int8, (MOST_COLUMNS, RUN_LENGTH + 2)),  # so many of those cards
        ("features", np.uint16, MOST_FEATURES),
        ("line_count", np.int64),
        ("splitting", np.bool_),  # the search has listed every line that splits no run needlessly
        ("columns", np.uint16, (MOST_LINES, COLUMN_COUNT)),
        ("parent", np.int32, MOST_LINES),
        ("step", np.int8, (MOST_LINES, 3)),
        ("moves", np.int32, MOST_LINES),
        ("mess", np.int32, MOST_LINES),
        ("card_count", np.int16, MOST_LINES),
        ("gaps", np.int16, MOST_LINES),
        ("turns", np.uint8, MOST_LINES),
        ("worth", np.float32, MOST_LINES),  # of stopping there, in log-odds
        ("promise", np.float32, MOST_LINES),  # of going on
        ("steps", np.int64, (COLUMN_COUNT * (COLUMN_COUNT + RUN_LENGTH), 3)),
    ],
    align=True,
)

_mess = compiled(measures.mess)
survey_column = compiled(features.survey)


def new_desk(suits: int) -> Record:
    desk = aligned(DESK)[0]
    desk["suits"], desk["column_count"] = suits, 1
    return desk


@compiled
def forget_columns(desk: Record) -> None:
    desk.slots[:] = 0
    desk.column_count = 1


@compiled
def remember(desk: Record, network: Record, height: int) -> int:
    """The number of the column that has just been written in the first free row of `cards`."""
    new = desk.column_count
    key = 1
    for place in range(height):
        key = (key + desk.cards[new, place]) * 0x2545F4914F6CDD1D
    key = (key ^ key >> 29) * 0x2545F4914F6CDD1D
    key ^= key >> 32
    slot = key % _SLOTS
    while desk.slots[slot]:
        if desk.column_key[desk.slots[slot]] == key:
            return int(desk.slots[slot])
        slot = (slot + 1) % _SLOTS
    desk.slots[slot], desk.column_key[new], desk.height[new] = new, key, height
    desk.column_count += 1
    _describe(desk, network, new)
    return int(new)


@compiled
def _describe(desk: Record, network: Record, column: int) -> None:
    cards = desk.cards[column, : desk.height[column]]
    desk.top[column] = cards[-1] if len(cards) else 0
    desk.column_mess[column] = _mess(cards)
    stack = runs = 0
    for place in range(len(cards) - 1, -1, -1):
        if cards[place] == UNKNOWN or cards[place] & RANK != (cards[-1] & RANK) + stack:
            break
        runs += stack == 0 or cards[place] != cards[place + 1] + 1
        stack += 1
        desk.runs_in[column, stack] = runs
    desk.stack[column], desk.runs_in[column, stack + 1] = stack, runs + 1
    desk.column_inputs[column] = 0
    desk.column_seen[column] = 0
    for number in range(survey_column(cards, desk.features, desk.column_seen[column])):
        feature = desk.features[number]
        for index in range(WIDTH):
            desk.column_inputs[column, index] += network.features[feature, index]
