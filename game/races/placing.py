"""Who is ahead of whom. The score never counts."""

from collections.abc import Mapping

from game.play.state import LogState
from game.protocol.play import Status


def _rank_key(state: LogState) -> tuple[int, ...]:
    if state.status is Status.FORFEITED:
        return (1,)
    # Winners share the greatest progress there is, so their finishing time orders them.
    runs, turned, links = state.best
    return (0, -runs, -turned, -links, state.best_ms)


def places(states: Mapping[int, LogState]) -> dict[int, int]:
    """The place of each seat, leader first. Equals share a place, and the next is skipped."""
    keys = {seat: _rank_key(state) for seat, state in states.items()}
    ordered = sorted(keys.values())
    return {seat: ordered.index(keys[seat]) + 1 for seat in sorted(keys, key=keys.__getitem__)}
