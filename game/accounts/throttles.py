"""Counting requests against `ACCOUNT_RATE_LIMITS`."""

from copy import copy

from allauth.core import ratelimit
from django.http import HttpRequest

from game.accounts.models import User

# Guesses at a signed-in account's password count together, whichever form they are made in.
_PASSWORD_GUESSES = "change_password"


def within_limit(request: HttpRequest, action: str, user: User | None = None) -> bool:
    """Counts the request even if it is a GET, which allauth would let through."""
    as_post = copy(request)
    as_post.method = "POST"
    return bool(ratelimit.consume(as_post, action=action, user=user))


def may_try_password(request: HttpRequest, account: User) -> bool:
    """Counts a POST as a guess."""
    return bool(ratelimit.consume(request, action=_PASSWORD_GUESSES, user=account))


def forget_password_guesses(request: HttpRequest, account: User) -> None:
    """Call this after a right password, so that only wrong guesses count."""
    ratelimit.clear(request, action=_PASSWORD_GUESSES, user=account)
