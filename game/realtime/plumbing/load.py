"""Whether this process has more to do than it can, judged by how long work has to wait."""

import asyncio
import logging
from collections import deque
from statistics import median_low

from game.realtime.plumbing import metrics

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
# A pause or a rush is not overload: work must have waited this long for most of four seconds.
_TOO_LATE_SECONDS = 0.25
_PULSES = 8


class Load:
    def __init__(self) -> None:
        self.overloaded = False
        self._longest_wait = 0.0
        self._waits = deque([0.0] * _PULSES, _PULSES)

    def note_wait(self, seconds: float) -> None:
        """From any thread: some work has begun that much later than it was asked for."""
        self._longest_wait = max(self._longest_wait, seconds)

    def take_pulse(self, loop: asyncio.AbstractEventLoop, due: float) -> None:
        """Goes on for as long as the loop does."""
        lag = max(0, loop.time() - due)
        metrics.LOOP_LAG.observe(lag)
        self._waits.append(max(lag, self._longest_wait))
        self._longest_wait = 0
        if (median_low(self._waits) > _TOO_LATE_SECONDS) != self.overloaded:
            self.overloaded = not self.overloaded
            metrics.OVERLOADED.set(self.overloaded)
            logger.warning(
                "Overloaded: newcomers are turned away" if self.overloaded else "Recovered"
            )
        due = loop.time() + PULSE_SECONDS
        loop.call_at(due, self.take_pulse, loop, due)


load = Load()
