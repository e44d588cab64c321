"""The cookies that name a visitor's session.

Browsers share cookies between all ports of a host, so another Django site there overwrites or
deletes `sessionid`. A second cookie therefore lists the browser's session keys. Each Spider site
uses the key that it knows and leaves the others: they belong to another Spider site, or to this
one's own database, which may be about to be restored.
"""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.sessions import SessionStore

KEYS_COOKIE = "spider_sessions"
MAX_KEYS = 12
_SEPARATOR = "."
_LONGEST_KEY = 40


def session_keys(cookies: Mapping[str, str]) -> list[str]:
    """The keys to try, in order."""
    plain = _well_formed([cookies.get(settings.SESSION_COOKIE_NAME, "")])
    return list(dict.fromkeys([*plain, *_listed_keys(cookies)]))


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's middleware, which sets `sessionid`, extended with the cookie that lists the keys."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore.first_of(session_keys(request.COOKIES))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = cast(SessionStore, request.session)
        may_set_cookies = "public" not in response.get("Cache-Control", "")
        if may_set_cookies and _is_due_for_renewal(session):
            session.modified = True
        response = super().process_response(request, response)
        name, listed = settings.SESSION_COOKIE_NAME, _listed_keys(request.COOKIES)
        saved = bool(name in response.cookies and response.cookies[name].value)
        sent = request.COOKIES.get(name)
        # An unknown `sessionid` may be another site's, so it is never deleted. It is replaced
        # only if a Spider site set it, or if the client may keep no other cookie.
        replaceable = saved and (sent in listed or not listed)
        if sent and sent not in session.found_keys and not replaceable:
            response.cookies.pop(name, None)
        known = listed or session_keys(request.COOKIES)
        others = [key for key in known if key not in session.found_keys]
        keys = [session.session_key, *others] if session.session_key else others
        outdated = bool(session.found_keys) and set(keys[:MAX_KEYS]) != set(listed)
        if saved or (outdated and may_set_cookies):
            _write_keys(response, keys[:MAX_KEYS])
        return response


def _is_due_for_renewal(session: SessionStore) -> bool:
    """A guest has nothing but their session, so each day's first visit extends it."""
    yesterday = timezone.now() - timedelta(days=1)
    return bool(session.saved_at and session.saved_at < yesterday and GUEST_SESSION_KEY in session)


def _listed_keys(cookies: Mapping[str, str]) -> list[str]:
    return _well_formed(cookies.get(KEYS_COOKIE, "").split(_SEPARATOR))[:MAX_KEYS]


def _well_formed(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if key.isascii() and key.isalnum() and len(key) <= _LONGEST_KEY]


def _write_keys(response: HttpResponse, keys: Sequence[str]) -> None:
    response.set_cookie(
        KEYS_COOKIE,
        _SEPARATOR.join(keys),
        max_age=settings.SESSION_COOKIE_AGE if keys else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
