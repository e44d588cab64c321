"""Counting requests against `ACCOUNT_RATE_LIMITS`."""

from copy import copy

from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from game.accounts.models import User

# Guesses at a signed-in account's password count together, whichever form they are made in.
_PASSWORD_GUESSES = "change_password"
# The period of each limit that has its own words in 429.html, as in the settings.
WAIT_SECONDS = {
    "guest": 600,
    "signup": 600,
    "login": 600,
    "room": 600,
    "race": 600,
    "club": 3600,
    "arena": 3600,
    "report": 3600,
}
_USUAL_WAIT_SECONDS = 60
# The limits that allauth's own views count, by route.
_COUNTED_BY_ALLAUTH = {
    "account_signup": "signup",
    "account_login": "login",
    "mfa_login_webauthn": "login",
}
# So that a pupil's flood does not stop the teacher, at the same address, from hosting.
_NOT_FOR_STAFF = ("room", "club", "arena")


def within_limit(request: HttpRequest, action: str, player: User | None = None) -> bool:
    """Counts the request even if it is a GET, which allauth would let through."""
    if player and player.is_staff and action in _NOT_FOR_STAFF:
        return True
    as_post = copy(request)
    as_post.method = "POST"
    key = str(player.pk) if player else None
    return bool(ratelimit.consume(as_post, action=action, user=player, key=key))


def socket_within_limit(address: str, action: str, player_pk: int) -> bool:
    """Counts a socket's message together with the forms of its player and its address."""
    as_post = HttpRequest()
    as_post.method, as_post.META["REMOTE_ADDR"] = "POST", address.partition("/")[0] or "::"
    return bool(ratelimit.consume(as_post, action=action, key=str(player_pk)))


def charge(request: HttpRequest, action: str, player: User | None = None) -> None:
    """Counts the request. Past the limit, the view ends here with a page that says so."""
    if not within_limit(request, action, player):
        raise ImmediateHttpResponse(too_many(request, action))


def too_many(request: HttpRequest, action: str = "", template: str = "429.html") -> HttpResponse:
    route = request.resolver_match.view_name if request.resolver_match else ""
    action = action or _COUNTED_BY_ALLAUTH.get(route, "")
    response = render(request, template, {"action": action}, status=429)
    response["Retry-After"] = WAIT_SECONDS.get(action, _USUAL_WAIT_SECONDS)
    return response


def may_try_password(request: HttpRequest, account: User) -> bool:
    """Counts a POST as a guess."""
    return bool(ratelimit.consume(request, action=_PASSWORD_GUESSES, user=account))


def forget_password_guesses(request: HttpRequest, account: User) -> None:
    """Call this after a right password, so that only wrong guesses count."""
    ratelimit.clear(request, action=_PASSWORD_GUESSES, user=account)
