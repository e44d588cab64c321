"""Who is calling the API, how often they may, and what they alone are shown."""

from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.http import HttpRequest

from game.accounts import tokens
from game.accounts.guests import current_player
from game.accounts.models import User
from game.accounts.throttles import within_limit
from game.api.problems import ApiError
from game.holds import checking
from game.holds.permissions import may_review_holds
from game.play import access
from game.play.models import Game
from game.protocol.api import Problem
from game.protocol.errors import ErrorCode

_LIMITS_PERIOD_SECONDS = 60  # as in the settings


def authenticate(request: HttpRequest, *, needs_token: bool) -> None:
    """Makes a token's account the request's user, whatever its cookies say. Raises `ApiError`."""
    secret = tokens.bearer(request.headers.get("Authorization", ""))
    if secret is None:
        if needs_token:
            raise _unauthorised("send a token from /accounts/tokens/ as `Authorization: Bearer`")
        return
    token = tokens.use(secret)
    if token is None:
        raise _unauthorised(tokens.UNKNOWN)
    request.user = token.account
    _count(request, token.account, "api", "requests")
    if request.method == "POST":
        if not token.account.is_bot:
            raise ApiError(403, Problem(tokens.READ_ONLY, ErrorCode.FORBIDDEN))
        _count(request, token.account, "api_post", "POSTs")


def per_minute(limit: str) -> int:
    return int(settings.ACCOUNT_RATE_LIMITS[limit].partition("/")[0])


def _count(request: HttpRequest, account: User, limit: str, what: str) -> None:
    if not within_limit(request, limit, account):
        reason = f"an account's tokens may make {per_minute(limit)} {what} a minute"
        raise ApiError.try_again(429, reason, _LIMITS_PERIOD_SECONDS)


def _unauthorised(reason: str) -> ApiError:
    return ApiError(401, Problem(reason), {"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True)
class Reader:
    """The caller, to decide who sees which results are held. Create it before querying games."""

    player_pk: int | None = None
    moderates: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        player = current_player(request)
        if player is None:
            return cls()
        checking.catch_up()  # screen new results now, so that `held` is up to date
        return cls(player.pk, may_review_holds(player))

    def may_know_if_held(self, game: Game) -> bool:
        return self.moderates or access.owns(game, self.player_pk)
