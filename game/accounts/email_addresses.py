"""Which links go to which e-mail address. Until it is confirmed, it may be a stranger's."""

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

# Confirmation letters to one mailbox at a time: enough for a family, too few to flood it.
_LETTERS_AT_ONCE = 3


def site_sends_mail() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def is_replacement(address: EmailAddress) -> bool:
    """Whether it waits to take over from a confirmed address."""
    return not address.verified and EmailAddress.objects.get_verified(address.user) is not None


def accounts_to_reset(request: HttpRequest, email: str) -> list[User]:
    """Those that confirmed the address or, if none did, those that have no better one.

    Where one has confirmed it, the others are asked to confirm it first.
    """
    addresses = _addresses_spelt(email)
    confirmed = [address.user for address in addresses if address.verified]
    unconfirmed = [each for each in addresses if not each.verified and not is_replacement(each)]
    if not confirmed:
        return [address.user for address in unconfirmed]
    for address in unconfirmed[-_LETTERS_AT_ONCE:]:
        _mail_confirmation(request, address)
    return confirmed


def send_confirmation(request: HttpRequest, address: EmailAddress) -> tuple[int, str]:
    """Returns the level and the text of a message that says what happened."""
    if not site_sends_mail():
        return messages.WARNING, gettext(
            "This site sends no e-mail, so it cannot confirm an address."
        )

    # allauth's own cooldown is by mailbox, so one account's letter would hold back another's.
    def take_turn(key: str) -> bool:
        return bool(ratelimit.consume(request, action="confirm_email", key=key))

    places = (f"{place} {address.email}" for place in range(_LETTERS_AT_ONCE))
    if not (take_turn(str(address.pk)) and (place := next(filter(take_turn, places), None))):
        return messages.WARNING, gettext(
            "A link went to that address a moment ago. You can ask for another in three minutes."
        )
    if _mail_confirmation(request, address):
        return messages.SUCCESS, gettext("We have sent you a link to confirm your address.")
    for key in (str(address.pk), place):
        ratelimit.clear(request, action="confirm_email", key=key)
    return messages.WARNING, gettext("We could not send the e-mail. Try again later.")


def _mail_confirmation(request: HttpRequest, address: EmailAddress) -> bool:
    try:
        address.send_confirmation(request)
    except OSError as fault:
        logger.error("An e-mail could not be sent: %s", fault)
        return False
    return True


def _addresses_spelt(email: str) -> QuerySet[EmailAddress]:
    # `createsuperuser` stores an address on the account alone, as it was typed.
    unlisted = User.objects.alias(spelt=Lower("email")).filter(spelt=email, emailaddress=None)
    for account in unlisted:
        EmailAddress.objects.get_or_create(user=account, email=email)
    addresses: QuerySet[EmailAddress] = EmailAddress.objects.filter(email=email)
    return addresses.filter(user__is_active=True).select_related("user").order_by("pk")
