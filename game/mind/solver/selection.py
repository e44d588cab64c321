"""Which positions stay in the beam: the cheapest that are new and not too much alike."""

import numpy as np
from numpy.typing import NDArray

from game.mind.compiling import Records, compiled, helper


def key_table(entries: int) -> NDArray[np.int64]:
    """One slot for each key. If a key is overwritten, its position may be visited again."""
    return np.full(1 << entries.bit_length(), -1, np.int64)


@compiled
def select(candidates: Records, width: int, per_niche: int, seen: NDArray[np.int64]) -> Records:
    """Up to `width` states or children, cheapest first.

    A niche is the positions with the same cards turned and the same number of gaps. Without a
    limit on each, the beam fills with reshuffles of one idea.
    """
    chosen = np.empty(min(width, len(candidates)), candidates.dtype)
    crowding = np.zeros(8 * width + 1, np.int32)
    found = 0
    for index in _cheapest_first(candidates):
        candidate = candidates[index]
        niche = (candidate.turned + candidate.gaps) % len(crowding)
        slot = candidate.key & (len(seen) - 1)
        if crowding[niche] == per_niche or seen[slot] == candidate.key:
            continue
        crowding[niche] += 1
        seen[slot] = candidate.key
        chosen[found] = candidate
        found += 1
        if found == width:
            break
    return chosen[:found]


@helper
def _cheapest_first(candidates: Records) -> NDArray[np.int32]:
    """A counting sort, since costs are small integers that lie close together."""
    order = np.empty(len(candidates), np.int32)
    if not len(candidates):
        return order
    least = most = candidates[0].cost
    for candidate in candidates:
        least, most = min(least, candidate.cost), max(most, candidate.cost)
    starts = np.zeros(most - least + 2, np.int32)
    for candidate in candidates:
        starts[candidate.cost - least + 1] += 1
    for cost in range(1, len(starts)):
        starts[cost] += starts[cost - 1]
    for index in range(len(candidates)):
        cost = candidates[index].cost - least
        order[starts[cost]] = index
        starts[cost] += 1
    return order
