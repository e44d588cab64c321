"""Whose session a cookie names. Sockets ask in bulk, on connecting and for as long as they last."""

from collections.abc import Collection, Mapping
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import User


def claimed_player(session: Mapping[str, Any]) -> int | None:
    pk = session.get(SESSION_KEY) or session.get(GUEST_SESSION_KEY)
    return int(pk) if pk else None


def identify(session_keys: Collection[str]) -> dict[str, int]:
    """The player of each session that is still good."""
    rows = Session.objects.filter(session_key__in=session_keys, expire_date__gt=timezone.now())
    sessions = {row.session_key: row.get_decoded() for row in rows}
    claims = {key: pk for key, session in sessions.items() if (pk := claimed_player(session))}
    players = User.objects.filter(is_active=True).in_bulk(claims.values())
    return {
        key: pk
        for key, pk in claims.items()
        if pk in players and _proves(sessions[key], players[pk])
    }


def _proves(session: Mapping[str, Any], player: User) -> bool:
    if SESSION_KEY not in session:
        return player.is_guest
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())
