"""The clock that a race, or one racer's own attempt at it, is timed by."""

from datetime import datetime, timedelta
from typing import NamedTuple

from game.protocol.races import Phase


class Clock(NamedTuple):
    starts_at: datetime | None = None
    deadline: datetime | None = None
    ended_at: datetime | None = None
    length_ms: int = 0  # the most that it can show

    def phase_at(self, now: datetime) -> Phase:
        if self.starts_at is None:
            return Phase.EXPIRED if self.ended_at else Phase.LOBBY
        if self.ended_at:
            return Phase.FINISHED
        return Phase.COUNTDOWN if now < self.starts_at else Phase.RACING

    def ms_at(self, now: datetime) -> int:
        """How far ghosts have got. A race that ends early still gives them its whole length."""
        if self.starts_at is None:
            return 0
        elapsed = self.length_ms if self.ended_at else milliseconds(now - self.starts_at)
        return max(0, min(elapsed, self.length_ms))


def milliseconds(time: timedelta) -> int:
    return time // timedelta(milliseconds=1)
