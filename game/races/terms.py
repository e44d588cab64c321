"""The terms of a race: what its host chooses."""

from dataclasses import asdict, dataclass, fields
from datetime import timedelta
from math import ceil
from typing import Any, Self

from game.engine.cards import RUNS_TO_WIN
from game.races.models import Race

MIN_RACERS, MAX_RACERS = 2, 50
MAX_ROUNDS = 15
SPRINT_ROUNDS, SPRINT_GOAL = 3, 1  # of a sprint match, unless its host says otherwise
ANYTIME_DAYS = (1, 3, 7)
_SHORTEST_MINUTES = 3
DEFAULT_TIME_LIMITS = {1: timedelta(minutes=10), 2: timedelta(minutes=15), 4: timedelta(minutes=20)}


@dataclass(frozen=True, kw_only=True)
class Terms:
    """A term that has the name of one of `Race`'s columns is stored there."""

    suits: int
    time_limit: timedelta | None = None
    rated: bool = False
    public: bool = False
    fair_undo: bool = False
    hints: bool = True
    capacity: int = MAX_RACERS
    goal: int = RUNS_TO_WIN
    rounds: int | None = None  # None for an open-ended match
    days: int | None = None  # for which an any-time race is open
    host_plays: bool = True
    allow_bots: bool = False  # always, if the host is one

    @property
    def usual_time_limit(self) -> timedelta:
        """A share of the whole game's limit, in which the first run counts for two."""
        whole = DEFAULT_TIME_LIMITS[self.suits] / timedelta(minutes=1)
        return timedelta(minutes=max(_SHORTEST_MINUTES, ceil(whole * (self.goal + 1) / 9)))

    @property
    def usual_format(self) -> str:
        """The format of a race that is opened without naming one."""
        return "anytime" if self.days else "hosted"

    @property
    def last_round(self) -> int | None:
        return 1 if self.days else self.rounds

    def columns(self) -> dict[str, Any]:
        """For a new race. A rated one has fair undo and no hints, whatever was asked."""
        columns = {name: value for name, value in asdict(self).items() if name in COLUMNS}
        columns["time_limit"] = self.time_limit or self.usual_time_limit
        return columns | ({"fair_undo": True, "hints": False} if self.rated else {})

    @classmethod
    def of(cls, race: Race) -> Self:
        columns = {name: getattr(race, name) for name in COLUMNS}
        return cls(suits=race.deal.suits, rounds=race.match.rounds, **columns)


COLUMNS = {term.name for term in fields(Terms)} & {column.name for column in Race._meta.fields}


def minutes_text(time: timedelta) -> str:
    return f"{round(time.total_seconds() / 60)}\u00a0min"
