"""How fast one socket may send, and how many one address may open without a session."""

from collections import Counter
from collections.abc import Iterator, Mapping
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
