"""The admin's button that sends a test mail, and shows what the mail server said."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.accounts.email_addresses import site_sends_mail
from game.moderation.admin.ranks import is_superuser
from game.site_settings.current import mail_sender, site_name


@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    if not is_superuser(request):
        raise PermissionDenied
    messages.add_message(request, *_send(request.POST.get("to", "")))
    return redirect("admin:index")


def _send(typed: str) -> tuple[int, str]:
    if not site_sends_mail():
        return messages.ERROR, gettext("The site sends none, since EMAIL_URL is not set.")
    subject = gettext("A test from %(name)s") % {"name": site_name()}
    try:
        address = forms.EmailField().clean(typed)
        send_mail(subject, gettext("Your site can send mail."), mail_sender(), [address])
    except forms.ValidationError as error:
        return messages.ERROR, error.messages[0]
    except OSError as fault:
        return messages.ERROR, gettext("The mail was not sent: %(cause)s") % {"cause": fault}
    return messages.SUCCESS, gettext("The mail server took the message. See that it arrives.")
