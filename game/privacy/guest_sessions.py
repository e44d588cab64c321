"""Deleting the sessions of guests who have been deleted.

A session names its guest by number alone. A restore, or a migration on SQLite, gives out the
highest numbers again, so a session that was left would open a stranger's games.
"""

from collections.abc import Container
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from game.accounts.guests import GUEST_SESSION_KEY
from game.accounts.sessions import SessionStore


def delete_sessions(guest_pks: Container[int], first_joined: datetime) -> None:
    """A session is saved after its guest joins, so no earlier one is read."""
    since = first_joined + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    recent = Session.objects.filter(expire_date__gte=since).iterator()
    theirs = [one.pk for one in recent if one.get_decoded().get(GUEST_SESSION_KEY) in guest_pks]
    for key in theirs:
        session = SessionStore(key)
        if SESSION_KEY in session:  # signed in to a bot account, with the guest set aside
            session.pop(GUEST_SESSION_KEY, None)
            session.save()
        else:
            session.delete(key)
