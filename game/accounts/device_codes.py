"""Codes that let a guest continue on another device. Both devices are then the same guest."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone

from game.accounts.guests import GUEST_SESSION_KEY, current_player, merge
from game.accounts.models import DeviceCode, User, active_player
from game.accounts.names import name_key

LIFETIME = timedelta(minutes=10)
# Without the characters that are easily misread. Twelve of them hold 58 bits.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTWXYZ"
_GROUPS, _GROUP_LENGTH = 3, 4


def issue(guest: User) -> str:
    """A new code, which replaces the guest's last one."""
    groups = (
        "".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS)
    )
    code = "-".join(groups)
    stored = {"digest": _digest(code), "expires_at": timezone.now() + LIFETIME}
    DeviceCode.objects.filter(expires_at__lte=timezone.now()).delete()
    DeviceCode.objects.update_or_create(guest=guest, defaults=stored)
    return code


def owner_of(code: str) -> User | None:
    """The guest whose code this is, unless it has expired or been used."""
    found = DeviceCode.objects.filter(digest=_digest(code), expires_at__gt=timezone.now()).first()
    return active_player(found.guest_id) if found else None


@transaction.atomic
def redeem(request: HttpRequest, code: str) -> bool:
    """Uses up the code, and merges its guest with the visitor. Returns whether it was valid."""
    guest, visitor = owner_of(code), current_player(request)
    if guest and guest == visitor:
        return True  # entered on the device that made it: keep it for the other one
    # Of two requests with one code, only one deletes it.
    if not guest or not DeviceCode.objects.filter(digest=_digest(code)).delete()[0]:
        return False
    if visitor and not visitor.is_guest:
        merge(guest, visitor)
        return True
    if visitor:
        merge(visitor, guest)
    request.session.flush()
    request.session[GUEST_SESSION_KEY] = guest.pk
    rotate_token(request)
    return True


def _digest(code: str) -> str:
    """The same however the code is typed: case, spaces and hyphens do not count."""
    return sha256("".join(filter(str.isalnum, name_key(code))).encode()).hexdigest()
