"""Which tables there are, and what orders each."""

from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone


class Metric(StrEnum):
    TIME = "time"
    SCORE = "score"
    MOVES = "moves"
    STREAK = "streak"
    RATE = "rate"
    RATING = "rating"


WIN_METRICS = (Metric.TIME, Metric.SCORE, Metric.MOVES)


class Games(StrEnum):
    ALL = "all"
    CLEAN = "clean"
    STRICT = "strict"


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    ALL = "all"


class Leaderboard(NamedTuple):
    key: str
    metric: Metric
    opens: date = date.min
    expires: date | None = None  # the first day that it does not cover

    def among(self, *, bots: bool) -> "Leaderboard":
        """Bot accounts have a table of their own beside each of the people's."""
        return self._replace(key=f"{self.key}:bots") if bots else self

    def covers(self, day: date) -> bool:
        return self.opens <= day and (self.expires is None or day < self.expires)


def utc_today() -> date:
    return timezone.now().astimezone(UTC).date()


def utc_day(instant: int) -> date:
    return datetime.fromtimestamp(instant / 1000, UTC).date()


@lru_cache(maxsize=256)
def ranked_table(
    suits: int, metric: Metric, period: Period, games: Games, today: date
) -> Leaderboard:
    # Ratings come from races, and have one table whatever games are asked for.
    key = f"{metric}:{suits}:{Games.ALL if metric is Metric.RATING else games}"
    if period is Period.ALL:
        return Leaderboard(key, metric)
    if period is Period.TODAY:
        return Leaderboard(f"{key}:d{today:%y%m%d}", metric, today, today + timedelta(days=1))
    monday = today - timedelta(days=today.weekday())
    return Leaderboard(f"{key}:w{monday:%y%m%d}", metric, monday, monday + timedelta(weeks=1))


def paused_times(suits: int) -> Leaderboard:
    """Never shown as a table. A win with a pause can only be its player's own best time."""
    return Leaderboard(f"paused:{suits}", Metric.TIME)


def practice_table(deal_pk: int, metric: Metric, clean: bool) -> Leaderboard:
    return Leaderboard(f"seed:{deal_pk}:{metric}:{_games(clean)}", metric)


def daily_table(deal_pk: int, clean: bool) -> Leaderboard:
    return Leaderboard(f"daily:{deal_pk}:{_games(clean)}", Metric.TIME)


def _games(clean: bool) -> str:
    return Games.CLEAN if clean else Games.ALL
