"""Detects overload, from how long work in this process has to wait."""

import asyncio
import logging
from collections import deque
from statistics import median_low

from game.realtime.plumbing import metrics

logger = logging.getLogger(__name__)

SAMPLE_SECONDS = 0.5
# To ignore short spikes, work must have waited this long in most of the last four seconds.
_TOO_LATE_SECONDS = 0.25
_SAMPLES = 8


class Load:
    def __init__(self) -> None:
        self.overloaded = False
        self._longest_wait = 0.0
        self._waits = deque([0.0] * _SAMPLES, _SAMPLES)

    def note_wait(self, seconds: float) -> None:
        """Record how long some work waited before it began. Any thread may call this."""
        self._longest_wait = max(self._longest_wait, seconds)

    def sample(self, loop: asyncio.AbstractEventLoop, due: float) -> None:
        """Measure the loop's lag, update `overloaded`, and schedule the next sample."""
        lag = max(0, loop.time() - due)
        metrics.LOOP_LAG.observe(lag)
        self._waits.append(max(lag, self._longest_wait))
        self._longest_wait = 0
        if (median_low(self._waits) > _TOO_LATE_SECONDS) != self.overloaded:
            self.overloaded = not self.overloaded
            metrics.OVERLOADED.set(self.overloaded)
            news = "Overloaded: newcomers are turned away" if self.overloaded else "Recovered"
            logger.warning(news)
        due = loop.time() + SAMPLE_SECONDS
        loop.call_at(due, self.sample, loop, due)


load = Load()
