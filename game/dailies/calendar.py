"""A month of dailies, marked with one player's attempts."""

from calendar import Calendar, monthrange
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from game.dailies.days import FIRST_DAY
from game.play.models import Game


class Cell(NamedTuple):
    day: date
    open: bool
    won: bool
    tried: bool
    suits: int | None  # of the attempt


class Month(NamedTuple):
    first: date
    weekdays: list[date]
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None


def month_span(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def is_won(attempt: Game) -> bool:
    return attempt.outcome == Game.Outcome.WON and not attempt.result.voided


def month_of(day: date, today: date, attempts: Mapping[date, Game]) -> Month:
    first, last = month_span(day)

    def cell(shown: date) -> Cell | None:
        if not first <= shown <= last:
            return None
        if attempt := attempts.get(shown):
            return Cell(shown, True, is_won(attempt), True, attempt.deal.suits)
        return Cell(shown, FIRST_DAY <= shown <= today, False, False, None)

    weeks = Calendar().monthdatescalendar(day.year, day.month)
    return Month(
        first=first,
        weekdays=weeks[0],
        weeks=[[cell(shown) for shown in week] for week in weeks],
        earlier=first - timedelta(days=1) if first > FIRST_DAY else None,
        later=last + timedelta(days=1) if last < today else None,
    )
