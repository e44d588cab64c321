"""The private parts of Django's accounts that we need."""

from django.contrib.auth.base_user import AbstractBaseUser


def has_new_password(account: AbstractBaseUser) -> bool:
    """Whether saving it changes its password. Hashing the old one again does not count."""
    return account._password is not None  # type: ignore[attr-defined]


def session_auth_hash(account: AbstractBaseUser, secret_key: str) -> str:
    """What `account.get_session_auth_hash()` gives on a site with that secret key."""
    return str(account._get_session_auth_hash(secret_key))  # type: ignore[attr-defined]
