"""The network behind the expert, the coach and the hints: its shape and its trained weights."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import SUIT_COUNTS
from game.mind.relations import AWAITED, COUNTED, FEATURES, TALLIES

WEIGHTS_FILE = Path(__file__).with_name("network.float16")
WIDTH = 128
UNITS = 32
LEAK = 0.1  # the second layer's slope below zero
COUNT_SCALE, ODDS_SCALE = 0.5, 3.0  # bring the relations to about 1

# Both outputs are the log-odds of a win: if a line ends on this table, and if it may go on.
ENDING, PROMISE = range(2)
SURE = 6.0  # a line that good ends a search
MOVE_COST = 0.002  # of two equal lines, the shorter

NETWORK = np.dtype(
    [
        ("features", np.float32, (FEATURES, WIDTH)),
        ("relations", np.float32, (COUNTED + AWAITED, WIDTH)),
        ("tallies", np.float32, (TALLIES, WIDTH)),
        ("units", np.float32, (UNITS, WIDTH)),
        ("unit_biases", np.float32, (len(SUIT_COUNTS), UNITS)),
        ("outputs", np.float32, (len(SUIT_COUNTS), 2, UNITS)),
    ]
)


def backlog(promise: float, mess: int, moves: int) -> float:
    """A search follows first the lines that have least."""
    return 0.001 * mess + 0.01 * moves - promise


def aligned(dtype: np.dtype[np.void]) -> NDArray[np.void]:
    """An array of one blank record that starts a cache line, where vectors load a fifth faster."""
    memory = np.zeros(dtype.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: dtype.itemsize].view(dtype)


@cache
def trained_network(file: Path = WEIGHTS_FILE) -> NDArray[np.void]:
    """An array of one `NETWORK`."""
    network = aligned(NETWORK)
    network.view(np.float32)[:] = np.fromfile(file, "<f2")
    return network
