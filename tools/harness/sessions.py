"""Real sessions, made directly in the database. Django must be set up."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import User


def open_session(player: User) -> str:
    """The key of a session in which the player is logged in, or is the guest."""
    session = SessionStore()
    if player.is_guest:
        session[GUEST_SESSION_KEY] = player.pk
    else:
        session[SESSION_KEY] = str(player.pk)
        session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        session[HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    assert session.session_key
    return session.session_key


def cookie_header(session_key: str | None) -> dict[str, str]:
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session_key}"} if session_key else {}
