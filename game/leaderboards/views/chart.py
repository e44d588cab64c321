"""The geometry of a rating chart, in percentages of its box."""

from math import ceil, floor
from typing import NamedTuple

from game.leaderboards.profiles import Rating

_STEPS = (25, 50, 100, 200, 500, 1000)
_MOST_BANDS = 4


class Chart(NamedTuple):
    """Strings, which no language's number format will touch."""

    points: str
    levels: list[tuple[str, int]]  # a grid line's height, and its rating
    first: int
    races: int


def chart_of(rating: Rating) -> Chart:
    """One step to the right for each race."""
    values = [value for _, value in rating.history]
    spread = max(values) - min(values)
    step = next((step for step in _STEPS if spread <= step * (_MOST_BANDS - 1)), _STEPS[-1])
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)

    def height(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}"

    races = len(values) - 1
    points = " ".join(f"{100 * n / races:.1f},{height(value)}" for n, value in enumerate(values))
    levels = [(height(level), level) for level in range(low, high + 1, step)]
    return Chart(points, levels, values[0], races)
