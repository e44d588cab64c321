"""The geometry of a line chart, in percentages of its box."""

from collections.abc import Callable, Sequence
from math import ceil, floor
from typing import NamedTuple

_MOST_BANDS = 4


class Chart(NamedTuple):
    """Its numbers are strings, so that a template does not give them a French decimal comma."""

    points: str
    levels: list[tuple[str, str]]  # a grid line's height, and its label
    first: str
    last: str
    steps: int


def chart_of(
    values: Sequence[int], gaps: Sequence[int], spell: Callable[[int], str] = str
) -> Chart:
    """One step to the right for each value. Grid lines are the least of `gaps` apart that fits."""
    needed = (max(values) - min(values)) / (_MOST_BANDS - 1)
    gap = next((gap for gap in gaps if gap >= needed), gaps[-1] * ceil(needed / gaps[-1]))
    high = max(ceil(max(values) / gap) * gap, gap)
    low = min(floor(min(values) / gap) * gap, high - gap)

    def height(value: int) -> str:
        return f"{100 * (high - value) / (high - low):.1f}"

    steps = len(values) - 1
    points = " ".join(f"{100 * n / steps:.1f},{height(value)}" for n, value in enumerate(values))
    levels = [(height(level), spell(level)) for level in range(low, high + 1, gap)]
    return Chart(points, levels, spell(values[0]), spell(values[-1]), steps)
