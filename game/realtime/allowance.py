"""How fast one socket may send."""

from time import monotonic

from django.conf import settings

# The extra price of a message that makes the server search, or lock a room.
COSTLY = 10
_BURST_SECONDS = 5


class Allowance:
    """A token bucket. Refused messages cost too, so a flood runs into debt."""

    def __init__(self) -> None:
        self._rate: float = settings.SPIDER_MESSAGE_RATE
        self._burst: float = self._rate * _BURST_SECONDS
        self._tokens: float = self._burst
        self._counted_at = monotonic()

    @property
    def flooded(self) -> bool:
        return self._tokens < -self._burst

    def spend(self, cost: float = 1) -> bool:
        now = monotonic()
        earned = (now - self._counted_at) * self._rate
        self._tokens = min(self._burst, self._tokens + earned) - cost
        self._counted_at = now
        return self._tokens >= 0
