"""Whose session a cookie names. Sockets ask in bulk, on connecting and for as long as they last."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime, timedelta
from typing import Any, TypeAlias

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import User
from game.prepared import prepared

_Handler: TypeAlias = Callable[[HttpRequest], HttpResponse]


class SessionStore(db.SessionStore):  # this name salts the signatures of stored sessions
    saved_at: datetime | None = None

    def load(self) -> Any:
        """As Django's, which also forgets a key that is not found, but prepared."""
        found = _live([self.session_key or ""], timezone.now())
        if not found:
            return super().load()
        self.saved_at = found[0].expire_date - timedelta(seconds=self.get_session_cookie_age())
        return self.decode(found[0].session_data)


def guests_renewed(get_response: _Handler) -> _Handler:
    """A guest is known by their session alone, so each day's first visit starts its year again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        saved_at = getattr(session, "saved_at", None)
        due = saved_at and saved_at < timezone.now() - timedelta(days=1)
        # What a shared cache may keep must carry no cookie.
        shared = "public" in response.get("Cache-Control", "")
        if due and not shared and GUEST_SESSION_KEY in session:
            session.modified = True
        return response

    return middleware


def claimed_player(session: Mapping[str, Any]) -> int | None:
    pk = session.get(SESSION_KEY) or session.get(GUEST_SESSION_KEY)
    return int(pk) if pk else None


def identify(session_keys: Collection[str]) -> dict[str, int]:
    """The player of each session that is still good."""
    sessions = {row.session_key: row.get_decoded() for row in _live(session_keys, timezone.now())}
    claims = {key: pk for key, session in sessions.items() if (pk := claimed_player(session))}
    players = {player.pk: player for player in _active(claims.values())}
    return {
        key: pk
        for key, pk in claims.items()
        if pk in players and _proves(sessions[key], players[pk])
    }


@prepared
def _live(keys: Collection[str], now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key__in=keys, expire_date__gt=now)


@prepared
def _active(pks: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=pks, is_active=True).only("password", "is_guest")


def _proves(session: Mapping[str, Any], player: User) -> bool:
    if SESSION_KEY not in session:
        return player.is_guest
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
