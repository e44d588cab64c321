"""Playing without an account."""

import secrets
from copy import copy
from typing import cast

from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.shortcuts import render

from game.accounts.models import User, active_player

GUEST_SESSION_KEY = "guest"

# Sent with `guest` and `account` inside a transaction: each app moves over what the guest owns.
guest_adopted = Signal()


def current_player(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    return _guest_of(request)


def ensure_player(request: HttpRequest) -> User:
    """The visitor, who becomes a guest if they are nobody yet.

    If their address has made too many guests, the view ends here with a 429 page.
    """
    if player := current_player(request):
        return player
    _count_new_guest(request)
    if SESSION_KEY in request.session:  # of an account that was since deleted or banned
        request.session.flush()
    guest = create_guest()
    request.session[GUEST_SESSION_KEY] = guest.pk
    return guest


def create_guest() -> User:
    # No account's name may hold a "#".
    return User.objects.create_user(f"#{secrets.token_hex(8)}", is_guest=True)


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **_: object) -> None:
    """Give an account the games that its owner played as a guest in this session."""
    guest = _guest_of(request)
    request.session.pop(GUEST_SESSION_KEY, None)
    if guest is None:
        return
    with transaction.atomic():
        guest_adopted.send(sender=User, guest=guest, account=user)
        user.preferences = guest.preferences | user.preferences
        user.save(update_fields=["preferences"])


def _guest_of(request: HttpRequest) -> User | None:
    """Read once in a request."""
    pk, known = request.session.get(GUEST_SESSION_KEY), vars(request).setdefault("_guests", {})
    if pk and pk not in known:
        known[pk] = next((player for player in active_player(pk) if player.is_guest), None)
    return cast(User | None, known.get(pk))


def _count_new_guest(request: HttpRequest) -> None:
    as_post = copy(request)
    as_post.method = "POST"  # allauth counts no GET, but a GET is enough to make a guest
    if not ratelimit.consume(as_post, action="guest"):
        raise ImmediateHttpResponse(render(request, "account/too_many_guests.html", status=429))
