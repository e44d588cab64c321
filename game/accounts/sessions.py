"""The session backend, and looking up the players of many sessions at once for the sockets."""

import logging
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Self

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.models import MAY_PLAY, User
from game.internals.prepared import prepared
from game.internals.sessions import QuickKeySession, fill_session

logger = logging.getLogger(__name__)

# allauth stores the account's name under this key. We leave it out, since it would remain in other
# devices' sessions after the account is deleted. It also means that only a passkey that is used in
# this very request spares its owner the second factor.
SIGN_IN_HISTORY_KEY = "account_authentication_methods"


class SessionStore(QuickKeySession):  # this name salts the signatures of stored sessions
    """Treats a session with a bad signature as missing, so that it is never overwritten."""

    saved_at: datetime | None = None
    # The keys in the request's cookies that belong to a session of this site.
    found_keys: Sequence[str] = ()

    @classmethod
    def first_of(cls, keys: Sequence[str]) -> Self:
        session = cls()
        session.load_first(keys)
        return session

    def load(self) -> Any:
        return self.load_first([self.session_key or ""])

    def encode(self, session_dict: dict[str, Any]) -> str:
        kept = {key: value for key, value in session_dict.items() if key != SIGN_IN_HISTORY_KEY}
        return super().encode(kept)

    def load_first(self, keys: Sequence[str]) -> dict[str, Any]:
        found = _readable(keys)
        self.found_keys = [key for key in keys if key in found]
        key = next(iter(self.found_keys), None)
        contents, expires_at = found[key] if key else ({}, None)
        self.saved_at = expires_at and expires_at - timedelta(seconds=self.get_session_cookie_age())
        fill_session(self, key, contents)
        return contents


def claimed_player(session: Mapping[str, Any]) -> int | None:
    pk = session.get(SESSION_KEY) or session.get(GUEST_SESSION_KEY)
    return int(pk) if pk else None


def identify(session_keys: Collection[str]) -> dict[str, int]:
    """The player of each session that is still valid."""
    sessions = {key: contents for key, (contents, _) in _readable(session_keys).items()}
    claims = {key: pk for key, session in sessions.items() if (pk := claimed_player(session))}
    players = {player.pk: player for player in _active(claims.values())}
    return {
        key: pk
        for key, pk in claims.items()
        if pk in players and is_session_of(sessions[key], players[pk])
    }


def is_session_of(session: Mapping[str, Any], player: User) -> bool:
    """Whether the session is still the player's. An account's ends when its password changes."""
    if SESSION_KEY not in session:
        return player.is_guest
    return constant_time_compare(session.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash())


def _readable(keys: Collection[str]) -> dict[str, tuple[dict[str, Any], datetime]]:
    """The contents and the expiry of each live session that this site's secret key signed."""
    store, found = SessionStore(), {}
    for row in _unexpired(keys, timezone.now()) if keys else ():
        try:
            contents = signing.loads(row.session_data, salt=store.key_salt)
        except signing.BadSignature:
            logger.warning("A session was signed with another secret key. It is kept, unused.")
        else:
            found[row.session_key] = contents, row.expire_date
    return found


@prepared
def _unexpired(keys: Collection[str], now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key__in=keys, expire_date__gt=now)


@prepared
def _active(pks: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(MAY_PLAY, pk__in=pks).only("password", "is_guest")
