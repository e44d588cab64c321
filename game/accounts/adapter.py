"""Adapts allauth to our rules for names, our messages and our e-mails."""

import logging
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy

from game.accounts import email_addresses, guests
from game.accounts.models import User, account_named
from game.accounts.names import name_key, valid_name
from game.internals.sessions import LoginAttemptsAdapter
from game.site_settings.current import mail_sender

logger = logging.getLogger(__name__)

# Keyed by allauth's template. Its other messages are dropped, since the page shows what happened.
_MESSAGES = {
    "account/messages/password_changed.txt": gettext_lazy("Your password has been changed."),
    "account/messages/email_confirmed.txt": gettext_lazy("Your e-mail address is confirmed."),
    "account/messages/email_deleted.txt": gettext_lazy("That address has been removed."),
    "mfa/messages/totp_activated.txt": gettext_lazy("Your second factor is on."),
    "mfa/messages/totp_deactivated.txt": gettext_lazy("Your second factor is off."),
}


class AccountAdapter(LoginAttemptsAdapter):
    error_messages = LoginAttemptsAdapter.error_messages | {
        "username_taken": gettext_lazy("That name is taken."),
        "username_password_mismatch": gettext_lazy("That name and password do not match."),
        "enter_current_password": gettext_lazy("That is not your password."),
        "too_many_login_attempts": gettext_lazy("Too many failed attempts. Wait five minutes."),
        "rate_limited": gettext_lazy("Too many failed attempts. Wait five minutes."),
        "duplicate_email": gettext_lazy("That is already your address."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = valid_name(username)
        if not shallow and account_named(name, even_banned=True):
            raise self.validation_error("username_taken")
        return name

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # it cannot be parsed
            return False

    def logout(self, request: HttpRequest) -> None:
        guests.sign_out(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *_: Any, **__: Any
    ) -> None:
        if message_template in _MESSAGES:
            messages.add_message(request, level, str(_MESSAGES[message_template]))

    def login_attempts_key(self, name: str) -> str:
        """Counts failures by name and password hash, so that a new password lifts the lockout.

        allauth's own key includes the `Host` header, which an attacker can vary.
        """
        account = account_named(name, even_banned=True)
        return f"{name_key(name)} {account.password if account else ''}"

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        """Called at sign-up. We send the e-mail ourselves, to avoid allauth's message about it."""
        email_addresses.send_confirmation(request, email_address)
        return False

    def get_from_email(self) -> str:
        return mail_sender()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        in_use = EmailAddress.objects.is_verified(email)
        super().send_mail(template_prefix, email, context | {"address_in_use": in_use})

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_password_reset_mail(user, email, context)
        except OSError as fault:  # an error page would reveal that the address has an account
            logger.error("An e-mail could not be sent: %s", fault)
