"""The private part of allauth's passkeys that we need."""

from typing import Any

from allauth.mfa.webauthn.internal import auth
from django.contrib.auth.base_user import AbstractBaseUser


def begin_passkey(account: AbstractBaseUser) -> Any:
    """The browser's options for a key that signs in by itself, behind a PIN or a fingerprint.

    allauth's own view asks for a key that only follows a password.
    """
    return auth.begin_registration(account, passwordless=True)["publicKey"]
