"""The one network, behind the bots, the coach and the hints: its shape and its trained weights.

`features` has its inputs. `search.evaluation` runs it, and `numpy_network` does so without numba.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.cards import SUIT_COUNTS
from game.mind.features import FEATURES, RELATIONS, TALLIES

WEIGHTS_FILE = Path(__file__).with_name("network.float16")
WIDTH = 128  # of the first layer
UNITS = 32  # in the second layer
STAGES = 6 * len(SUIT_COUNTS)
LEAK = 0.1  # the second layer's slope below zero
COUNT_SCALE, ODDS_SCALE = 0.5, 3.0  # bring the relations' inputs to about 1

# The outputs are the log-odds of a win if a line ends on this table, and if it may go on.
VALUE, POTENTIAL = range(2)
WON = 20.0  # the value of a line that wins
SURE_WIN = 6.0  # a search stops soon after it finds a line of this value
# A line that turns a card is chosen as if its value were this much higher. Far more lines deal, so
# the best of their rough values flatters dealing.
EAGERNESS = 0.4
MOVE_COST = 0.002  # so that of two equal lines, the shorter is chosen

NETWORK = np.dtype(
    [
        ("features", np.float32, (FEATURES, WIDTH)),
        ("relations", np.float32, (RELATIONS, WIDTH)),
        ("tallies", np.float32, (TALLIES, WIDTH)),
        # The later layers have weights of their own for each stage, which costs a search nothing.
        ("units", np.float32, (STAGES, WIDTH, UNITS)),
        ("unit_biases", np.float32, (STAGES, UNITS)),
        ("outputs", np.float32, (STAGES, 2, UNITS)),
    ]
)


def stage(suits: int, deals_left: int) -> int:
    return suits // 2 * 6 + deals_left


def search_cost(potential: Any, mess: Any, moves: Any, deals_left: int) -> Any:
    """A search follows first the lines for which this is lowest. It takes arrays too."""
    return (0.001 if deals_left else 0.002) * mess + 0.01 * moves - potential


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
