"""How fast a socket, a player or an address may send, and how many sockets an address may open."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from ipaddress import ip_address, ip_network
from time import monotonic
from typing import Any

from django.conf import settings

from game.protocol.errors import ErrorCode, Refused

# The extra tokens that a message costs if it makes the server search or lock a room.
COSTLY = 10
_BURST_SECONDS = 5


class MessageRate:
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


class Allowances:
    """A token bucket for each key, which holds `burst` and fills from empty in `seconds`."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._burst, self._rate = burst, burst / seconds
        self._seconds = seconds
        # The tokens left and when they were counted, from the longest unused to the latest.
        self._buckets: dict[Hashable, tuple[float, float]] = {}

    def __len__(self) -> int:
        return len(self._buckets)

    def spend(self, key: Hashable) -> bool:
        now = monotonic()
        left, counted_at = self._buckets.pop(key, (self._burst, now))
        left = min(self._burst, left + (now - counted_at) * self._rate)
        self._buckets[key] = left - (left >= 1), now
        while self._buckets[oldest := next(iter(self._buckets))][1] < now - self._seconds:
            del self._buckets[oldest]  # it is full again
        return left >= 1


# Not limited: load tests come from here, as does everyone behind an unconfigured local proxy.
_THIS_MACHINE = ("127.0.0.1", "::/64")


def address_of(scope: Mapping[str, Any]) -> str:
    """The client's address, as the outermost proxy saw it. A whole IPv6 /64 counts as one."""
    headers = (value for name, value in scope["headers"] if name == b"x-forwarded-for")
    hops = [*b",".join(headers).decode("latin-1").split(","), (scope.get("client") or [""])[0]]
    try:
        address = ip_address(hops[-1 - settings.SPIDER_PROXIES].strip())
    except (IndexError, ValueError):
        return ""
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))


class SocketsByAddress:
    def __init__(self) -> None:
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def admit(self, address: str) -> Iterator[None]:
        """Raises `Refused`."""
        full = self._sockets[address] >= settings.SPIDER_SOCKETS_PER_ADDRESS
        if full and address not in _THIS_MACHINE:
            raise Refused(ErrorCode.TOO_MANY_SOCKETS, "too many watch from your address: sign in")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]
