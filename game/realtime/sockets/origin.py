"""Only our own pages may open a socket with a visitor's cookies."""

import logging
from collections.abc import Mapping

from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

PROXY_ADVICE = (
    "A proxy must pass on the Host header whole, with its port (nginx: proxy_set_header Host "
    "$http_host), set X-Forwarded-Proto, and be counted in SPIDER_PROXIES."
)


def is_same_origin(headers: Mapping[bytes, bytes]) -> bool:
    """Stricter than Channels' validator, which lets in any port, and anyone if hosts are `*`."""
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    host = headers.get(b"host", b"").decode("latin-1").lower()
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if not is_our_host(headers):
        return False
    if origin not in (f"http://{host}", f"https://{host}"):
        logger.warning("Refused a socket from %.100r to %.100r. %s", origin, host, PROXY_ADVICE)
        return False
    return True


def is_our_host(headers: Mapping[bytes, bytes]) -> bool:
    host = headers.get(b"host", b"").decode("latin-1").lower()
    domain, _ = split_domain_port(host)
    if not (domain and validate_host(domain, settings.ALLOWED_HOSTS)):
        logger.warning("Refused a socket: %.100r is not in SPIDER_ALLOWED_HOSTS.", host)
        return False
    return True
