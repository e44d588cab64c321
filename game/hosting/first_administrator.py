"""The link that makes a site's first administrator. It works once."""

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy

from game.accounts.models import User, account_named
from game.site_settings.models import SiteSettings, new_token


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True).exists()


def setup_path() -> str | None:
    """Every process gives the same one. It ends for good when a start finds an administrator."""
    site = SiteSettings.objects.filter(pk=SiteSettings.stored().pk)
    if has_administrator():
        site.update(setup_token="")
        return None
    site.filter(setup_token="").update(setup_token=new_token())
    return f"/setup/{site.get().setup_token}/"


def is_current(token: str) -> bool:
    expected = SiteSettings.objects.values_list("setup_token", flat=True).first()
    return bool(expected) and constant_time_compare(token, expected or "")


class SetupForm(forms.Form):
    """A new account, or one that the host already plays on, with its password."""

    username = forms.CharField(
        label=gettext_lazy("Name"),
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password1 = forms.CharField(
        label=gettext_lazy("Password"),
        help_text=gettext_lazy("At least 8 characters, and not a common password."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        name, password = self.cleaned_data["username"], self.cleaned_data["password1"]
        own = account_named(name)
        if own and not own.is_bot and own.check_password(password):
            self.account = own
            return
        self.account = User()
        try:
            self.account.username = get_adapter().clean_username(name)
        except forms.ValidationError as error:
            self.add_error("username", error)
        try:
            validate_password(password, self.account)
        except forms.ValidationError as error:
            self.add_error("password1", error)
        if not self.errors:
            self.account.set_password(password)

    @transaction.atomic
    def save(self, token: str) -> User | None:
        """None if someone else has just used the link."""
        if not SiteSettings.objects.filter(setup_token=token).update(setup_token=""):
            return None
        self.account.is_staff = self.account.is_superuser = True
        self.account.save()
        return self.account
