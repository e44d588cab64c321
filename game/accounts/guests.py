"""Playing without an account."""

import secrets
from typing import cast

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from game.accounts.models import User, active_player
from game.accounts.throttles import charge, too_many, within_limit

GUEST_SESSION_KEY = "guest"

# Sent with `guest` and `account` inside a transaction: each app moves over what the guest owns.
# When two devices' guests are merged, `account` is the guest who remains.
guest_adopted = Signal()


class SignedOut(Exception):
    """The visitor must be told that their session ended before they become a new guest."""


def current_player(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    return None if auth.SESSION_KEY in request.session else _guest_of(request)


def ensure_player(request: HttpRequest) -> User:
    """The visitor's account or guest. Creates a guest if they have neither.

    If their address has made too many guests, the view ends here with a 429 page.
    """
    if player := current_player(request):
        return player
    if hasattr(request, "signed_out"):
        raise SignedOut
    if not within_limit(request, "guest"):
        raise ImmediateHttpResponse(too_many(request, "guest", "account/too_many_guests.html"))
    guest = create_guest()
    request.session[GUEST_SESSION_KEY] = guest.pk
    return guest


def charged_player(request: HttpRequest, action: str) -> User:
    """`ensure_player`, for a request that counts against a limit. Past it, the view ends here."""
    player = ensure_player(request)
    charge(request, action, player)
    return player


def create_guest() -> User:
    name = f"#{secrets.token_hex(8)}"  # no account's name may hold a "#"
    guest = User(username=name, password=UNUSABLE_PASSWORD_PREFIX, is_guest=True)
    guest.save()
    return guest


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **_: object) -> None:
    """Give an account the games that its owner played as a guest in this session.

    A bot account adopts nothing: the guest stays in the session, unused, until sign-out.
    """
    if user.is_bot:
        return
    guest = _guest_of(request)
    request.session.pop(GUEST_SESSION_KEY, None)
    if guest:
        merge(guest, user)


def sign_out(request: HttpRequest) -> None:
    """Whoever was a guest before signing in to a bot account is that guest again."""
    guest_pk = request.session.get(GUEST_SESSION_KEY) if request.user.is_authenticated else None
    auth.logout(request)
    if guest_pk:
        request.session[GUEST_SESSION_KEY] = guest_pk


@transaction.atomic
def merge(guest: User, successor: User) -> None:
    """Give the successor all that the guest has, and end the guest's sessions on every device."""
    guest_adopted.send(sender=User, guest=guest, account=successor)
    successor.preferences = guest.preferences | successor.preferences
    if successor.is_guest:
        successor.nickname = successor.nickname or guest.nickname
    # Not to staff, who may have signed in on a muted pupil's computer, and cannot lift their own.
    successor.is_muted |= guest.is_muted and not successor.is_staff
    successor.save(update_fields=["preferences", "nickname", "is_muted"])
    guest.predecessors.update(successor=successor)
    guest.successor = successor
    guest.save(update_fields=["successor"])


def _guest_of(request: HttpRequest) -> User | None:
    """The session's guest, cached on the request."""
    pk, known = request.session.get(GUEST_SESSION_KEY), vars(request).setdefault("_guests", {})
    if pk and pk not in known:
        player = active_player(pk)
        known[pk] = player if player and player.is_guest else None
    return cast(User | None, known.get(pk))
