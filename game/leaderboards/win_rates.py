"""The strict win rate: the share won of a player's latest strict games with some suits."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, Self

from game.percentages import whole_percent

GAMES_COUNTED = 50
LISTED_FROM = 20
_Z = 1.96  # for 95% confidence
_PRECISION = 10**6


class WinRate(NamedTuple):
    won: int
    played: int

    @classmethod
    def over(cls, wins: Sequence[int]) -> Self | None:
        """From a 1 for each game won and a 0 for each lost, oldest first."""
        latest = wins[-GAMES_COUNTED:]
        return cls(sum(latest), len(latest)) if latest else None

    @classmethod
    def from_value(cls, value: int) -> Self:
        share, played = divmod(-value, GAMES_COUNTED + 1)
        return cls(round(share * played / _PRECISION), played)

    @property
    def value(self) -> int:
        """As a `Standing.value`. Of two equal rates, the one over more games comes first."""
        return -(self.won * _PRECISION // self.played * (GAMES_COUNTED + 1) + self.played)

    @property
    def share(self) -> float:
        return self.won / self.played

    @property
    def percent(self) -> int:
        return whole_percent(self.won, self.played)

    @property
    def likely_percents(self) -> tuple[int, int]:
        """Wilson's interval, which holds for few games and near 0 or 100%, unlike a plain ±."""
        total = self.played + _Z**2
        middle = (self.won + _Z**2 / 2) / total
        margin = _Z * sqrt(self.won * (1 - self.share) + _Z**2 / 4) / total
        return round(100 * (middle - margin)), round(100 * (middle + margin))
