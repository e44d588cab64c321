"""Sending confirmation and reset links. An unconfirmed address may belong to a stranger."""

import logging

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.translation import gettext

from game.accounts.models import User

logger = logging.getLogger(__name__)

# Confirmation e-mails to one address per cooldown: enough for a family, too few to flood it.
_MAILS_AT_ONCE = 3


def site_sends_mail() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def is_replacement(address: EmailAddress) -> bool:
    """Whether this address, once confirmed, will replace the account's confirmed one."""
    return not address.verified and EmailAddress.objects.get_verified(address.user) is not None


def accounts_to_reset(request: HttpRequest, email: str) -> list[User]:
    """The accounts that get a reset link at this address.

    If some have confirmed it, only they do, and the rest are sent a confirmation link. Otherwise
    all do, except those that have confirmed another address.
    """
    addresses = _matching_addresses(email)
    confirmed = [address.user for address in addresses if address.verified]
    unconfirmed = [each for each in addresses if not each.verified and not is_replacement(each)]
    if not confirmed:
        return [address.user for address in unconfirmed]
    for address in unconfirmed[-_MAILS_AT_ONCE:]:
        _mail_confirmation(request, address)
    return confirmed


def send_confirmation(request: HttpRequest, address: EmailAddress) -> tuple[int, str]:
    """Returns the level and the text of a message that says what happened."""
    if not site_sends_mail():
        return messages.WARNING, gettext(
            "This site sends no e-mail, so it cannot confirm an address."
        )

    # allauth's cooldown is per address, so accounts that share one would block each other.
    def consume(key: str) -> bool:
        return bool(ratelimit.consume(request, action="confirm_email", key=key))

    slots = (f"{slot} {address.email}" for slot in range(_MAILS_AT_ONCE))
    if not (consume(str(address.pk)) and (slot := next(filter(consume, slots), None))):
        return messages.WARNING, gettext(
            "A link went to that address a moment ago. You can ask for another in three minutes."
        )
    if _mail_confirmation(request, address):
        return messages.SUCCESS, gettext("We have sent you a link to confirm your address.")
    for key in (str(address.pk), slot):
        ratelimit.clear(request, action="confirm_email", key=key)
    return messages.WARNING, gettext("We could not send the e-mail. Try again later.")


def _mail_confirmation(request: HttpRequest, address: EmailAddress) -> bool:
    try:
        address.send_confirmation(request)
    except OSError as fault:
        logger.error("An e-mail could not be sent: %s", fault)
        return False
    return True


def _matching_addresses(email: str) -> QuerySet[EmailAddress]:
    # `createsuperuser` sets `User.email`, in any case, and creates no `EmailAddress`.
    unlisted = User.objects.alias(lowered=Lower("email")).filter(lowered=email, emailaddress=None)
    for account in unlisted:
        EmailAddress.objects.get_or_create(user=account, email=email)
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(email=email)
    return addresses.filter(user__is_active=True).select_related("user").order_by("pk")
