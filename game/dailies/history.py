"""A player's tries at the dailies, and the calendar, streak and trophies that follow from them.

Nothing is stored but the games and their zones, so a voided or adopted game needs no upkeep.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import IntEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.accounts.zones import UTC_ZONE, zone_named
from game.dailies.days import DAY, OVERTIME, end_of
from game.dailies.trophies import Trophy
from game.internals.prepared import prepared
from game.play import modes
from game.play.models import Game

# A date that has ended in the zone of a player's last try still counts in a zone further west for
# this long after that try. That is enough for a traveller who plays at their usual hour, and less
# than the two days that a player who stays at home can leave between two dates.
JOURNEY = timedelta(hours=36)


class Mark(IntEnum):
    """How a date went. The calendar shows the best of its tries."""

    TRIED = 1
    WON = 2
    WON_FIRST_TIME = 3


class Try(NamedTuple):
    game_id: str
    day: date
    suits: int
    zone: ZoneInfo | None
    started_at: datetime
    ended_at: datetime | None
    mark: Mark
    counts_until: datetime | None  # for the streak. None if it was not begun on the day.

    @property
    def won(self) -> bool:
        return self.mark >= Mark.WON

    @property
    def won_on_the_day(self) -> bool:
        won_at = self.ended_at if self.won else None
        return bool(won_at and self.counts_until and won_at <= self.counts_until)

    def may_yet_count(self, now: datetime) -> bool:
        return self.ended_at is None and self.counts_until is not None and now < self.counts_until


@dataclass(frozen=True)
class History:
    """As of `now`, for a player who is in `zone`."""

    tries: list[Try]  # oldest first
    zone: ZoneInfo
    now: datetime

    @property
    def today(self) -> date:
        return self.now.astimezone(self.zone).date()

    @cached_property
    def best_tries(self) -> dict[date, Try]:
        """The try that marks each date, with any suits."""
        return {one.day: one for one in sorted(self.tries, key=lambda one: one.mark)}

    @cached_property
    def trophies(self) -> list[Trophy]:
        """One for each month with a date won, earned or not, in order."""
        won = Counter(day.replace(day=1) for day in self.days_won)
        return [Trophy(month, count) for month, count in sorted(won.items())]

    def trophy_for(self, day: date) -> Trophy:
        month = day.replace(day=1)
        return next((one for one in self.trophies if one.month == month), Trophy(month, 0))

    @property
    def days_won(self) -> list[date]:
        return [day for day, best in self.best_tries.items() if best.won]

    @cached_property
    def streaks(self) -> dict[date, int]:
        """Each date that was won on the day, with the length of the streak that it made."""
        lengths: dict[date, int] = {}
        for day in sorted({one.day for one in self.tries if one.won_on_the_day}):
            lengths[day] = lengths.get(day - DAY, 0) + 1
        return lengths

    @cached_property
    def trophy_after(self) -> dict[str, Trophy]:
        """By id, each try that was the first to win its date, with what it made of the trophy."""
        won: Counter[date] = Counter()
        made = {}
        for win in self._first_on_each_date(one for one in self.tries if one.won):
            month = win.day.replace(day=1)
            won[month] += 1
            made[win.game_id] = Trophy(month, won[month])
        return made

    @cached_property
    def streak_after(self) -> dict[str, int]:
        """By id, each try that was the first to win its date on the day, with its streak."""
        wins = self._first_on_each_date(one for one in self.tries if one.won_on_the_day)
        return {win.game_id: self.streaks[win.day] for win in sorted(wins, key=attrgetter("day"))}

    @staticmethod
    def _first_on_each_date(wins: Iterable[Try]) -> Iterable[Try]:
        """In the order in which they were won."""
        first: dict[date, Try] = {}
        for win in sorted(wins, key=attrgetter("ended_at")):
            first.setdefault(win.day, win)
        return first.values()

    @property
    def best_streak(self) -> int:
        return max(self.streaks.values(), default=0)

    @property
    def streak(self) -> int:
        """A streak lasts for as long as its next date can still be won on the day."""
        last = max(self.streaks, default=None)
        return self.streaks[last] if last and self._can_still_count(last + DAY) else 0

    @property
    def try_in_overtime(self) -> Try | None:
        """A try at yesterday's deal that can still be won on the day."""
        counting = (one for one in self.tries if one.may_yet_count(self.now))
        return next((one for one in counting if one.day < self.today), None)

    def _can_still_count(self, day: date) -> bool:
        last_counted = next(one for one in reversed(self.tries) if one.counts_until)
        return (
            day > self.today
            or _is_on_the_day(day, self.zone, self.now, last_counted)
            or any(one.day == day and one.may_yet_count(self.now) for one in self.tries)
        )


def history_of(player: User | None, zone: ZoneInfo | None = None) -> History:
    """Without a `zone`, the player is where they began their latest try."""
    tries = list(_judged(_rows(player.pk))) if player else []
    zones = (zone, *(one.zone for one in reversed(tries)), UTC_ZONE)
    return History(tries, next(filter(None, zones)), timezone.now())


def tries_of(player: int) -> QuerySet[Game]:
    """Any game of theirs from a daily's opening, such as a solo game on a revealed seed."""
    played_here = modes.where(in_race=False, on_trust=False)
    games = Game.objects.filter(player=player, mode__in=played_here, position__isnull=True)
    return games.filter(deal__daily__isnull=False).order_by("started_at", "pk")


@prepared
def _rows(player: int) -> QuerySet[Game, Any]:
    about = ("public_id", "deal__daily__day", "deal__suits", "try_zone__name")
    times = ("started_at", "ended_at")
    return tries_of(player).values_list(*about, *times, "mode", "outcome", "result__voided")


def _judged(rows: Iterable[Any]) -> Iterator[Try]:
    tried: set[tuple[date, int]] = set()
    last_counted = None
    for game_id, day, suits, zone_name, started_at, ended_at, mode, outcome, voided in rows:
        zone = zone_named(zone_name or "")
        is_attempt = modes.RULES[mode].tables == "daily" and (day, suits) not in tried
        tried.add((day, suits))
        if outcome == Game.Outcome.WON and not voided:
            mark = Mark.WON_FIRST_TIME if is_attempt else Mark.WON
        else:
            mark = Mark.TRIED
        counts = _is_on_the_day(day, zone or UTC_ZONE, started_at, last_counted)
        until = end_of(day, zone or UTC_ZONE) + OVERTIME if counts else None
        judged = Try(game_id, day, suits, zone, started_at, ended_at, mark, until)
        last_counted = judged if counts else last_counted
        yield judged


def _is_on_the_day(day: date, zone: ZoneInfo, moment: datetime, last_counted: Try | None) -> bool:
    """Whether a try begun then counts for the streak. Changing zone must not bring a date back."""
    if moment.astimezone(zone).date() != day:
        return False
    if last_counted is None or last_counted.zone is None or last_counted.day < day - DAY:
        return True
    if last_counted.day > day:
        return False
    ended_there = moment >= end_of(day, last_counted.zone)
    travelled = last_counted.day < day and moment - last_counted.started_at <= JOURNEY
    return travelled or not ended_there
