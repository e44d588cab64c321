"""Making a back-up's sessions valid on a site that has another secret key."""

from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction

from game.accounts.models import User
from game.accounts.sessions import SessionStore
from game.internals.passwords import session_auth_hash


def sign_again(alias: str, old_key: str) -> None:
    """Sign each session with this site's key. One that a new password had ended stays ended."""
    store = SessionStore()
    with transaction.atomic(alias):
        for row, data in _readable(alias, _signer(old_key)):
            account = User.objects.using(alias).filter(pk=data.get(SESSION_KEY, 0)).first()
            if account and data.get(HASH_SESSION_KEY) == session_auth_hash(account, old_key):
                data[HASH_SESSION_KEY] = account.get_session_auth_hash()
            row.session_data = store.encode(data)
            row.save(using=alias)


def sign_guests_again(alias: str) -> None:
    """For when the old key is lost. Accounts' sessions cannot be checked, so they stay invalid."""
    store = SessionStore()
    with transaction.atomic(alias):
        for row, data in _readable(alias, _AnySignature()):
            if SESSION_KEY not in data:
                row.session_data = store.encode(data)
                row.save(using=alias)


def count_unreadable(alias: str) -> int:
    readable = sum(1 for _ in _readable(alias, _signer(settings.SECRET_KEY)))
    return Session.objects.using(alias).count() - readable


def _signer(key: str) -> signing.Signer:
    return signing.TimestampSigner(key=key, salt=SessionStore().key_salt)


class _AnySignature(signing.TimestampSigner):
    def unsign(self, value: str, max_age: object = None) -> str:
        return value.rsplit(self.sep, 2)[0]  # less its time and its signature


def _readable(alias: str, signer: signing.Signer) -> Iterator[tuple[Session, dict[str, Any]]]:
    for row in Session.objects.using(alias).all():
        try:
            yield row, signer.unsign_object(row.session_data)
        except signing.BadSignature:
            continue
