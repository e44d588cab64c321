"""How a player's win rate, times and rating have moved. Too few games make no chart."""

from collections.abc import Callable, Sequence
from statistics import median_high
from typing import NamedTuple

from django.utils.translation import gettext

from game.leaderboards.profiles import Rating
from game.percentages import whole_percent
from game.play.views.summary import clock_text
from game.statistics.chart import Chart, chart_of
from game.statistics.figures import Played

_SMALLEST_WINDOW = 10
FEWEST_GAMES = 2 * _SMALLEST_WINDOW  # so that a line's two ends have no game in common
FEWEST_RACES = 10
FEWEST_REPORTS = 5  # an accuracy varies far less than a win does
_MOST_POINTS = 60
_PERCENT_GAPS = (25,)
_ACCURACY_GAPS = (5, 10, 25)
_SECOND_GAPS = (15, 30, 60, 120, 300, 600, 1800, 3600)
_RATING_GAPS = (25, 50, 100, 200, 500, 1000)


class Trend(NamedTuple):
    title: str
    caption: str
    chart: Chart


def trends_of(
    games: Sequence[Played], rating: Rating | None, accuracies: Sequence[float] = ()
) -> list[Trend]:
    """For one number of suits, since a mix would only show what was played when."""
    found = win_rate(games), accuracy(accuracies), winning_time(games), race_rating(rating)
    return list(filter(None, found))


def win_rate(games: Sequence[Played]) -> Trend | None:
    marks = [int(game.won) for game in games]
    if line := _smoothed(marks, lambda some: whole_percent(sum(some), len(some))):
        caption = gettext("From %(first)s to %(last)s in %(count)s games")
        chart = chart_of(line, _PERCENT_GAPS, _percent_text)
        return _trend(gettext("Win rate"), caption, chart, len(marks))
    return None


def accuracy(accuracies: Sequence[float]) -> Trend | None:
    if len(accuracies) < FEWEST_REPORTS:
        return None
    marks = [whole_percent(one, 100) for one in accuracies]
    chart = chart_of(_smoothed(marks, median_high) or marks, _ACCURACY_GAPS)
    caption = gettext("From %(first)s to %(last)s in %(count)s coached games")
    return _trend(gettext("Accuracy"), caption, chart, len(marks))


def winning_time(games: Sequence[Played]) -> Trend | None:
    """The median time of wins, which one game left open over lunch does not distort."""
    seconds = [game.time_ms // 1000 for game in games if game.won and game.time_ms]
    if line := _smoothed(seconds, median_high):
        caption = gettext("From %(first)s to %(last)s in %(count)s wins")
        chart = chart_of(line, _SECOND_GAPS, lambda value: clock_text(1000 * value))
        return _trend(gettext("Time to win"), caption, chart, len(seconds))
    return None


def race_rating(rating: Rating | None) -> Trend | None:
    if rating is None or rating.races < FEWEST_RACES:
        return None
    chart = chart_of([value for _, value in rating.history], _RATING_GAPS)
    caption = gettext("From %(first)s to %(last)s in %(count)s races")
    return _trend(gettext("Race rating"), caption, chart, chart.steps)


def _trend(title: str, caption: str, chart: Chart, count: int) -> Trend:
    return Trend(title, caption % {"first": chart.first, "last": chart.last, "count": count}, chart)


def _smoothed(values: list[int], typical: Callable[[list[int]], int]) -> list[int]:
    """A window slides from the first game to the last."""
    if len(values) < FEWEST_GAMES:
        return []
    window = max(_SMALLEST_WINDOW, len(values) // 10)
    last = len(values) - window
    strides = min(last, _MOST_POINTS - 1)
    starts = [last * stride // strides for stride in range(strides + 1)]
    return [typical(values[start : start + window]) for start in starts]


def _percent_text(percent: int) -> str:
    return gettext("%(percent)s%%") % {"percent": percent}
