"""Mail to an account's confirmed address."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from allauth.account.models import EmailAddress
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy, ngettext

from game.accounts.email_addresses import site_sends_mail
from game.accounts.models import User
from game.notices.models import Destination
from game.notices.reading import Reading
from game.notices.transports.base import Outside, Rejected, TryLater, stop_link
from game.site_settings.current import mail_sender


class Mail(Outside):
    name = "mail"
    label = gettext_lazy("E-mail")
    gap = timedelta(minutes=5)
    most_at_once = 4

    def service(self, destination: Destination) -> str:
        return "the mail server"

    def prepare(self, destination: Destination, readings: Sequence[Reading]) -> Callable[[], None]:
        address = confirmed_address(destination.player)
        if address is None:
            raise Rejected("the account has no confirmed address")
        messages = [reading.message.as_text() for reading in readings]
        context = {
            "user": destination.player,
            "messages": [(message, destination.link(message.path)) for message in messages],
            "stop_link": stop_link(destination, readings),
            "choices_link": destination.link(f"{reverse('notices:index')}#choices"),
        }
        title, more = " ".join(messages[0].title.split()), len(messages) - 1
        subject = ngettext("%(title)s, and %(more)s more", "%(title)s, and %(more)s more", more)
        mail = EmailMultiAlternatives(
            subject % {"title": title, "more": more} if more else title,
            render_to_string("notices/mail.txt", context),
            mail_sender(),
            to=[address],
            headers={
                "List-Unsubscribe": f"<{stop_link(destination)}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
        )
        mail.attach_alternative(render_to_string("notices/mail.html", context), "text/html")
        return lambda: _send(mail)


def confirmed_address(player: User | None) -> str | None:
    if player is None or player.is_guest or not site_sends_mail():
        return None
    confirmed = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def _send(mail: EmailMultiAlternatives) -> None:
    """The server's own words are not passed on, since they quote the address."""
    try:
        mail.send()
    except SMTPRecipientsRefused as fault:
        raise _by_code(max(code for code, _ in fault.recipients.values())) from None
    except SMTPResponseException as fault:
        raise _by_code(fault.smtp_code) from None
    except OSError as fault:
        raise TryLater(type(fault).__name__) from None


def _by_code(code: int) -> Exception:
    return Rejected(f"code {code}") if code >= 500 else TryLater(f"code {code}")
