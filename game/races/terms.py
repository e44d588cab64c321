"""What a race is played on."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Self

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
    """What the host chooses. A rated race has fair undo and no hints, whatever is asked."""

    suits: int
    time_limit: timedelta | None = None
    rated: bool = False
    public: bool = False
    fair_undo: bool = False
    hints: bool = True
    capacity: int = MAX_RACERS
    goal: int = RUNS_TO_WIN
    rounds: int | None = None  # None for an open series
    days: int | None = None  # for which an any-time race is open
    host_plays: bool = True
    allow_bots: bool = False  # always, if the host is one

    @property
    def usual_time_limit(self) -> timedelta:
        """The first run takes about as long as two of the later ones."""
        whole = DEFAULT_TIME_LIMITS[self.suits] / timedelta(minutes=1)
        return timedelta(minutes=max(_SHORTEST_MINUTES, ceil(whole * (self.goal + 1) / 9)))

    @classmethod
    def of(cls, race: Race) -> Self:
        return cls(
            suits=race.deal.suits,
            time_limit=race.time_limit,
            rated=race.rated,
            public=race.public,
            fair_undo=race.fair_undo,
            hints=race.hints,
            capacity=race.capacity,
            goal=race.goal,
            rounds=race.rounds,
            days=race.days,
            allow_bots=race.allow_bots,
        )
