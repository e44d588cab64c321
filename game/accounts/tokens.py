"""Tokens, which programs send as `Authorization: Bearer`. A person's reads, and a bot's plays."""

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
_RANDOM_LENGTH = 40  # 238 bits, which need neither a slow hash nor a limit on guesses
_USE_NOTED_EVERY = timedelta(minutes=1)

# For developers, on the API and on sockets alike.
UNKNOWN = "the token is wrong or was revoked, or its account is banned"
READ_ONLY = "a person's token only reads: to play, make a bot account at /accounts/bot/"


class TooManyTokens(Exception):
    pass


@transaction.atomic
def issue(account: User, name: str) -> str:
    """A new token, which cannot be read again."""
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
    """The token with its account, if it is good. Its use is noted at most once a minute."""
    token, now = next(iter(_good([_digest(secret)])), None), timezone.now()
    if token and (token.last_used_at is None or token.last_used_at <= now - _USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def identify(digests: Collection[str]) -> dict[str, int]:
    """The account of each token that is still good."""
    return {token.digest: token.account_id for token in _good(digests)}


@prepared
def _good(digests: Collection[str]) -> QuerySet[Token]:
    tokens = Token.objects.filter(digest__in=digests, account__is_active=True)
    return tokens.select_related("account")


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
