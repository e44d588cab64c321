"""Only our own pages may open a socket with a visitor's cookies."""

from collections.abc import Mapping

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_same_origin(headers: Mapping[bytes, bytes]) -> bool:
    """Stricter than Channels' validator, which lets in any port, and anyone if hosts are `*`."""
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    host = headers.get(b"host", b"").decode("latin-1").lower()
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    domain, _ = split_domain_port(host)
    ours = bool(domain) and validate_host(domain, settings.ALLOWED_HOSTS)
    return ours and origin in (f"http://{host}", f"https://{host}")
