"""Tokens, which programs send as `Authorization: Bearer`. Only a bot's token can play."""

from collections.abc import Collection
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from game.accounts.models import Token, User, lock_player
from game.internals.prepared import prepared

PREFIX = "spider_"
MAX_TOKENS = 20  # for each account
_RANDOM_LENGTH = 40  # 238 bits: too many to guess, so a fast hash is enough
_USE_NOTED_EVERY = timedelta(minutes=1)

# Error messages for developers, used by both the API and the sockets.
UNKNOWN = "the token is wrong or was revoked, or its account is banned"
READ_ONLY = "a person's token only reads: to play, make a bot account at /accounts/bot/"


class TooManyTokens(Exception):
    pass


@transaction.atomic
def issue(account: User, name: str) -> str:
    """Returns the new token's secret, of which only a hash is stored."""
    lock_player(account)
    if account.tokens.count() >= MAX_TOKENS:
        raise TooManyTokens
    secret = PREFIX + get_random_string(_RANDOM_LENGTH)
    account.tokens.create(name=name, digest=_digest(secret))
    return secret


def bearer(authorization: str) -> str | None:
    """The header's token, or None if it has another scheme, such as a proxy's `Basic`."""
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def use(secret: str) -> Token | None:
    """The token with its account, if it is valid. Records its use at most once a minute."""
    token, now = next(iter(_valid_tokens([_digest(secret)])), None), timezone.now()
    if token and (token.last_used_at is None or token.last_used_at <= now - _USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def identify(digests: Collection[str]) -> dict[str, int]:
    """The account of each token that is still valid."""
    return {token.digest: token.account_id for token in _valid_tokens(digests)}


@prepared
def _valid_tokens(digests: Collection[str]) -> QuerySet[Token]:
    tokens = Token.objects.filter(digest__in=digests, account__is_active=True)
    return tokens.select_related("account")


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
