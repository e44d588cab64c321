"""A month of dailies, marked with one player's tries."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from game.dailies.days import DAY, FIRST_DAY
from game.dailies.history import History, Mark
from game.dailies.trophies import Trophy


class Cell(NamedTuple):
    day: date
    open: bool
    mark: Mark | None = None
    suits: int | None = None  # of the try that marks it


class Month(NamedTuple):
    trophy: Trophy
    weekdays: list[date]
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None

    @property
    def cells(self) -> list[Cell]:
        return [cell for week in self.weeks for cell in week if cell]


def month_of(day: date, history: History) -> Month:
    trophy, today = history.trophy_for(day), history.today
    first, next_first = trophy.month, trophy.month + timedelta(days=trophy.days)

    def cell(shown: date) -> Cell | None:
        if shown.month != day.month:
            return None
        if best := history.best_tries.get(shown):
            return Cell(shown, True, best.mark, best.suits)
        return Cell(shown, FIRST_DAY <= shown <= today)

    weeks = Calendar().monthdatescalendar(day.year, day.month)
    return Month(
        trophy=trophy,
        weekdays=weeks[0],
        weeks=[[cell(shown) for shown in week] for week in weeks],
        earlier=first - DAY if first > FIRST_DAY else None,
        later=_day_to_open(next_first, today) if next_first <= today else None,
    )


def _day_to_open(month: date, today: date) -> date:
    return today if month == today.replace(day=1) else month
