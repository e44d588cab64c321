"""The private parts of Django's sessions and of allauth's sign-in that we need."""

import secrets
from base64 import b32encode
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest


class QuickKeySession(db.SessionStore):
    def _get_new_session_key(self) -> str:
        """Django looks for each new key in the database, though `create` survives a clash."""
        return b32encode(secrets.token_bytes(20)).decode().lower()


def fill_session(session: SessionBase, key: str | None, contents: dict[str, Any]) -> None:
    """Give a session the row that was read for it, without marking it as accessed or modified."""
    session._session_key, session._session_cache = key, contents  # type: ignore[attr-defined]


class LoginAttemptsAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Lets a subclass choose the key under which failed sign-ins are counted."""

    def login_attempts_key(self, name: str) -> str:
        raise NotImplementedError

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        return self.login_attempts_key(credentials.get("username", ""))
