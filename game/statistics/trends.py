"""How a player's win rate and times have moved."""

from collections.abc import Callable, Sequence
from statistics import median_high
from typing import NamedTuple

from game.leaderboards.views.chart import Chart, chart_of
from game.percentages import whole_percent
from game.play.views.summary import clock_text
from game.statistics.figures import Played

_MOST_POINTS = 60
_USUAL_WINDOW = 10
_PERCENT_GAPS = (25,)
_SECOND_GAPS = (15, 30, 60, 120, 300, 600, 1800, 3600)


class Trend(NamedTuple):
    chart: Chart
    games: int


def win_rate(games: Sequence[Played], spell: Callable[[int], str]) -> Trend | None:
    """The share of games won, in percent."""
    marks = [int(game.won) for game in games]
    return _trend(marks, lambda some: whole_percent(sum(some), len(some)), _PERCENT_GAPS, spell)


def winning_time(games: Sequence[Played]) -> Trend | None:
    """The median time of wins, which one game left open over lunch does not distort."""
    seconds = [game.time_ms // 1000 for game in games if game.won and game.time_ms]
    return _trend(seconds, median_high, _SECOND_GAPS, lambda value: clock_text(1000 * value))


def _trend(
    values: list[int],
    typical: Callable[[list[int]], int],
    gaps: Sequence[int],
    spell: Callable[[int], str],
) -> Trend | None:
    """A window slides from the first game to the last. It takes two games to make a line."""
    if len(values) < 2:
        return None
    window = min(len(values) // 2, max(_USUAL_WINDOW, len(values) // 10))
    last = len(values) - window
    strides = min(last, _MOST_POINTS - 1)
    starts = [last * stride // strides for stride in range(strides + 1)]
    line = [typical(values[start : start + window]) for start in starts]
    return Trend(chart_of(line, gaps, spell), len(values))
