"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.contrib import messages
from django.contrib.auth.hashers import check_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from game.accounts import email_addresses
from game.accounts.guests import current_player
from game.accounts.models import Token, User

_NAME, _PASSWORD = gettext_lazy("Name"), gettext_lazy("Password")
_EMAIL = gettext_lazy("E-mail address")
_PASSWORD_HELP = gettext_lazy("At least 8 characters, and not a common password.")
_NEW_PASSWORD = {"password1": (gettext_lazy("New password"), _PASSWORD_HELP)}


class RewordedForm(forms.Form):
    """Keeps only the fields in `wording`, which gives each its label and its help."""

    wording: dict[str, tuple[Any, Any]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: self.fields[name] for name in self.wording}
        for name, field in self.fields.items():
            field.label, field.help_text = self.wording[name]
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(autocapitalize="none", spellcheck="false")


class ConfirmPasswordForm(forms.Form):
    """Asks for the password, so that someone at a signed-in browser cannot make the change."""

    user: User
    password = forms.CharField(
        label=gettext_lazy("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        # The model's own check may rehash the password, which would end every session.
        if not check_password(self.cleaned_data["password"], self.user.password):
            raise get_adapter().validation_error("enter_current_password")


class SignupForm(RewordedForm, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (_NAME, gettext_lazy("Everyone will see it. Accents are welcome.")),
        "password1": (_PASSWORD, _PASSWORD_HELP),
        "email": (
            gettext_lazy("E-mail address (optional)"),
            gettext_lazy("Used only to reset a forgotten password."),
        ),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if guest := context.request and current_player(context.request):
            self.fields["username"].initial = guest.nickname.replace(" ", "-")


class LoginForm(RewordedForm, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": (_NAME, ""), "password": (_PASSWORD, "")}


class EmailForm(RewordedForm, ConfirmPasswordForm, allauth.AddEmailForm):  # type: ignore[misc]
    wording = {
        "email": (gettext_lazy("New address"), ""),
        "password": (gettext_lazy("Your password"), ""),
    }

    def save(self, request: HttpRequest) -> EmailAddress:
        address = EmailAddress.objects.add_new_email(
            request, self.user, self.cleaned_data["email"], send_verification=False
        )
        messages.add_message(request, *email_addresses.send_confirmation(request, address))
        return address


class PasswordChangeForm(RewordedForm, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (gettext_lazy("Current password"), ""), **_NEW_PASSWORD}


class ResetRequestForm(RewordedForm, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_EMAIL, "")}

    def save(self, request: HttpRequest, **options: Any) -> str:
        self.users = email_addresses.accounts_to_reset(request, self.cleaned_data["email"])
        return str(super().save(request, **options))


class ResetForm(RewordedForm, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = _NEW_PASSWORD


class TokenForm(ConfirmPasswordForm):
    field_order = ["name", "password"]
    name = forms.CharField(
        label=gettext_lazy("What it is for"),
        max_length=Token._meta.get_field("name").max_length,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class DeviceCodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code from your other device"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
