"""A month's trophy: bronze, silver or gold for a third, two thirds or all of its dates won."""

from calendar import monthrange
from datetime import date
from math import ceil
from typing import NamedTuple

METALS = ("bronze", "silver", "gold")


class Trophy(NamedTuple):
    month: date  # its first day
    won: int  # how many of its dates

    @property
    def days(self) -> int:
        return monthrange(self.month.year, self.month.month)[1]

    @property
    def goals(self) -> dict[str, int]:
        """How many dates each metal takes."""
        return {metal: ceil(self.days * third / 3) for third, metal in enumerate(METALS, 1)}

    @property
    def metal(self) -> str | None:
        return next((metal for metal in reversed(METALS) if self.won >= self.goals[metal]), None)

    @property
    def just_earned(self) -> bool:
        """Whether the last of its dates gave it its metal."""
        return self.won in self.goals.values()

    @property
    def next_metal(self) -> str | None:
        return next((metal for metal in METALS if self.won < self.goals[metal]), None)

    @property
    def missing(self) -> int:
        """How many more dates the next metal takes."""
        return self.goals[self.next_metal] - self.won if self.next_metal else 0
