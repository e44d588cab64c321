"""allauth's forms for passkeys and codes, in the site's words."""

import struct
from typing import Annotated, Any

import msgspec
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm, LoginWebAuthnForm
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from game.accounts.forms import RewordedForm
from game.accounts.mfa.authenticators import MAX_PASSKEYS, passkeys_of

PASSKEY_NAME_LENGTH = 40
# allauth catches only some of what fido2 raises on bytes that it cannot parse.
_REFUSALS = (ValidationError, LookupError, TypeError, AttributeError, RecursionError, struct.error)

_Base64 = Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z0-9_-]*\Z", max_length=10_000)]


class _Credential(msgspec.Struct, rename="camel"):
    id: _Base64
    raw_id: _Base64
    type: _Base64
    response: Annotated[dict[_Base64, _Base64], msgspec.Meta(max_length=5)]


class CredentialField(forms.CharField):
    """What the browser's passkey answered. allauth stores it whole, so its size is bounded."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> Any:
        try:
            return msgspec.to_builtins(msgspec.json.decode(super().clean(value), type=_Credential))
        except (msgspec.DecodeError, RecursionError):
            raise ValidationError(gettext("That passkey could not be read.")) from None


class NewPasskeyForm(AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(
        label=gettext_lazy("A name for it (optional)"),
        help_text=gettext_lazy("Such as “My phone”, to tell it from others."),
        max_length=PASSKEY_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    credential = CredentialField()
    passwordless = None  # every passkey is

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["name"] = ""

    def clean(self) -> Any:
        if passkeys_of(self.user).count() >= MAX_PASSKEYS:
            raise ValidationError(gettext("You have too many passkeys. Remove one first."))
        try:
            if "credential" in self.cleaned_data:
                return super().clean()
        except _REFUSALS:
            pass
        raise ValidationError(gettext("That passkey could not be added. Try again."))


class PasskeyLoginForm(LoginWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()

    def clean_credential(self) -> Any:
        try:
            return super().clean_credential()
        except _REFUSALS:
            raise ValidationError(gettext("That passkey could not be read.")) from None


class _CodeForm(RewordedForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class FirstCodeForm(_CodeForm, ActivateTOTPForm):  # type: ignore[misc]
    wording = {"code": (gettext_lazy("Code from the app"), "")}


class LoginCodeForm(_CodeForm, AuthenticateForm):  # type: ignore[misc]
    wording = {
        "code": (
            gettext_lazy("Code from the app"),
            gettext_lazy("Or one of your recovery codes."),
        )
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["code"].widget.attrs["autofocus"] = True
