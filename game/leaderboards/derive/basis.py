"""The races, days and rivals behind a provisional rating, and how many of each establish it."""

from collections.abc import Iterable
from datetime import date
from typing import TypedDict

RACES, DAYS, RIVALS = 5, 2, 3


class Basis(TypedDict):
    """Stored as JSON. Each list is sorted, and holds no more items than a rating needs."""

    races: int
    days: list[str]
    rivals: list[int]


NO_BASIS = Basis(races=0, days=[], rivals=[])


def after_race(basis: Basis, day: date, rivals: Iterable[int], *, old_rules: bool) -> Basis | None:
    """The new basis, or None once the rating is established.

    Under the old rules, five races were enough.
    """
    races = basis["races"] + 1
    days = sorted({*basis["days"], day.isoformat()})[:DAYS]
    met = sorted({*basis["rivals"], *rivals})[:RIVALS]
    if races >= RACES and (old_rules or (len(days), len(met)) == (DAYS, RIVALS)):
        return None
    return Basis(races=races, days=days, rivals=met)
