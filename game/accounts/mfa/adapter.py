"""Adapts `allauth.mfa` to our rules and our words."""

from collections.abc import Collection
from io import BytesIO
from typing import Any

import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": gettext_lazy("That code is wrong, has expired, or has been used."),
    }

    def is_mfa_enabled(self, user: User, types: Collection[str] | None = None) -> bool:
        """A passkey is one more way to sign in. allauth would demand it after every password."""
        asked = Authenticator.Type.values if types is None else types
        return bool(super().is_mfa_enabled(user, set(asked) - {Authenticator.Type.WEBAUTHN}))

    def generate_authenticator_name(self, user: User, _type: str) -> str:
        return gettext("Passkey")

    def get_totp_label(self, user: User) -> str:
        """The name, where allauth would take the e-mail address, which accounts may share."""
        return user.username

    def get_public_key_credential_user_entity(self, user: User) -> dict[str, Any]:
        return {**super().get_public_key_credential_user_entity(user), "name": user.username}

    def build_totp_svg(self, url: str) -> str:
        """With the site's own QR library, so that allauth's need not be installed."""
        picture = BytesIO()
        segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
        return picture.getvalue().decode()
