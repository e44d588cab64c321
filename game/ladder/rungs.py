"""The bots of the ladder, from the bottom.

A new one is a row here. Check its place with `scripts/bench ladder`, and if its level is new at
its number of suits, run `python -m tools.ladder_book`.
"""

from datetime import timedelta
from typing import NamedTuple

from game.engine.cards import SuitCount
from game.mind.levels import LEVELS, Level

TIME_LIMIT = timedelta(minutes=20)  # the same on every rung, so that a beginner can finish


class Rung(NamedTuple):
    name: str  # the same in every language
    suits: SuitCount
    level: str
    slowness: float  # times its level's usual pauses

    @property
    def slug(self) -> str:
        """Races are stored under it, so it never changes."""
        return self.name.lower()

    @property
    def number(self) -> int:
        return RUNGS.index(self) + 1

    @property
    def above(self) -> "Rung | None":
        return RUNGS[self.number] if self.number < len(RUNGS) else None

    @property
    def bot(self) -> Level:
        usual = LEVELS[self.level]
        return usual._replace(
            thought_ms=round(usual.thought_ms * self.slowness),
            move_ms=round(usual.move_ms * self.slowness),
        )


RUNGS = (
    Rung("Pixel", 1, "easy", 2.4),
    Rung("Domino", 1, "easy", 1.8),
    Rung("Zigzag", 1, "easy", 1.45),
    Rung("Tango", 1, "medium", 1.8),
    Rung("Radar", 2, "medium", 2.2),
    Rung("Sphinx", 2, "medium", 1.6),
    Rung("Turbo", 2, "hard", 2.1),
    Rung("Vortex", 2, "hard", 1.65),
    Rung("Titan", 4, "hard", 3.0),
    Rung("Arachne", 4, "hard", 1.0),
    Rung("Pallas", 4, "expert", 1.0),
)
BY_SLUG = {rung.slug: rung for rung in RUNGS}


def levels_at(suits: int) -> list[str]:
    return list(dict.fromkeys(rung.level for rung in RUNGS if rung.suits == suits))
