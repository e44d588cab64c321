"""How the site sends mail."""

from typing import Any
from urllib.parse import urlsplit

import environ

from spider_site.config.service_urls import read_url

_IMPLICIT_TLS_PORT = 465
_EXAMPLE = "smtp+tls://user:password@host:587 or smtp+ssl://user:password@host:465"


def mail_settings(url: str) -> dict[str, Any]:
    """With no URL, mail is discarded. Printing it would put password-reset links in the log."""
    return read_url("EMAIL_URL", url or "dummymail://", _parse, _EXAMPLE)


def _parse(url: str) -> dict[str, Any]:
    mail: dict[str, Any] = environ.Env.email_url_config(url)
    parts = urlsplit(url)
    if not parts.scheme.startswith("smtp"):
        return mail
    if not parts.hostname or "@" in parts.fragment:
        raise ValueError("it has no host, or a # in its password")
    # django-environ reads smtps as STARTTLS, but a server on this port expects TLS at once.
    if parts.port == _IMPLICIT_TLS_PORT or (parts.scheme, parts.port) == ("smtps", None):
        mail |= {"EMAIL_PORT": _IMPLICIT_TLS_PORT, "EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    encrypted = mail.get("EMAIL_USE_TLS") or mail.get("EMAIL_USE_SSL")
    if not encrypted and any("TLS" in name or "SSL" in name for name in mail.get("OPTIONS", ())):
        raise ValueError("it asks for encryption in a way that would be ignored")
    return mail
