"""What a race is played on."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from game.races.models import Race

MIN_RACERS, MAX_RACERS = 2, 50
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
        )
