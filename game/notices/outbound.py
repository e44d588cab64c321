"""The only requests that the server makes: to known services, and to the hosts in its settings."""

import re
from contextlib import suppress

import urllib3
from django.conf import settings
from django.http.request import validate_host
from urllib3.exceptions import HTTPError

from game.notices.transports.base import Gone, Rejected, TryLater

TIMEOUT_SECONDS = 10
MOST_AT_ONCE = 64  # to one host
_LONGEST_ANSWER = 4096
_POOL = urllib3.PoolManager(maxsize=MOST_AT_ONCE, retries=False)
# Far narrower than a URL, so that no parser can find another host in it than this one does.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*)"
    r"(:(?P<port>[0-9]{1,5}))?([/?][\w\-.~!$&'()*+,;=:@%/?]*)?",
    re.ASCII,
)


def may_call(address: str, known: re.Pattern[str]) -> bool:
    """Judged by its text alone, with no look-up. `known` matches the start of a service's URLs."""
    parts = _ADDRESS.fullmatch(address)
    if parts is None or not 0 < int(parts["port"] or 1) < 65536:
        return False
    listed = validate_host(parts["host"], settings.SPIDER_OUTBOUND_HOSTS)
    return listed or (known.match(address) is not None and "/.." not in address)


def origin_of(address: str) -> str:
    return "/".join(re.split("[/?]", address)[:3])


def post(address: str, known: re.Pattern[str], body: bytes, headers: dict[str, str]) -> None:
    """Raises `Undelivered`, whose text never holds the address."""
    if not may_call(address, known):
        raise Rejected("the host is no longer in SPIDER_OUTBOUND_HOSTS")
    try:
        answer = _POOL.urlopen(
            "POST",
            address,
            body=body,
            headers=headers,
            timeout=urllib3.Timeout(total=TIMEOUT_SECONDS),
            redirect=False,
            preload_content=False,
        )
    except HTTPError as fault:
        raise TryLater(type(fault).__name__) from None
    with suppress(HTTPError):
        answer.read(_LONGEST_ANSWER)  # if that is all of it, the connection is used again
    answer.close()
    answer.release_conn()
    status = f"status {answer.status}"
    if answer.status in (404, 410):
        raise Gone(status)
    if answer.status in (408, 429) or answer.status >= 500:
        raise TryLater(status, _seconds_in(answer.headers.get("Retry-After", "")))
    if not 200 <= answer.status < 300:
        raise Rejected(status)


def _seconds_in(retry_after: str) -> float:
    """The header is a date or a number, which Discord gives with a fraction."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(HTTPError, ValueError, OverflowError):
        return urllib3.Retry().parse_retry_after(retry_after)
    return 0
