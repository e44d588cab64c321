from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from game.accounts import email_addresses
from game.accounts.forms import EmailForm, SignupForm
from game.accounts.guests import current_player
from game.accounts.models import account_named


class SignupView(allauth.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            # Someone took the name between the form's check and now.
            if not account_named(form.cleaned_data["username"], even_banned=True):
                raise
            form.add_error("username", get_adapter().validation_error("username_taken"))
            response = self.form_invalid(form)
        return response


class EmailView(allauth.EmailView):  # type: ignore[misc]
    form_class = EmailForm

    def post(self, request: HttpRequest, **route: str) -> Any:
        if "action_send" not in request.POST:
            return super().post(request, **route)
        for address in EmailAddress.objects.filter(user=request.user, verified=False):
            if address.email == request.POST.get("email", "").lower():
                messages.add_message(request, *email_addresses.send_confirmation(request, address))
        return redirect("account_email")


def needs_mail(view: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    """On a site that sends no mail, replaces the view with a page that says whom to ask."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if email_addresses.site_sends_mail():
            return view(request)
        return render(request, "account/password_reset_without_mail.html")

    return guarded


class ConfirmEmailView(allauth.ConfirmEmailView):  # type: ignore[misc]
    def post(self, request: HttpRequest, **route: str) -> Any:
        try:
            confirmation = self.get_object()
        except Http404:
            return self.get(request, **route)  # which says that the link has expired
        address = confirmation.email_address
        if email_addresses.is_replacement(address) and request.user != address.user:
            # Otherwise the owner of a mistyped address could confirm it and reset the password.
            self.logout_other_user(confirmation)
            messages.info(request, gettext("Sign in to confirm your new address."))
            return redirect_to_login(request.path)
        return super().post(request, **route)


def overview(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.get_full_path())
    return render(request, "account/guest.html" if player.is_guest else "account/overview.html")


@login_required
@require_safe
def confirm_address_removal(request: HttpRequest, address_pk: int) -> HttpResponse:
    """Asks for confirmation. The form posts to `EmailView`, which removes the address."""
    address = get_object_or_404(EmailAddress, pk=address_pk, user=request.user)
    is_last = not EmailAddress.objects.filter(user=request.user).exclude(pk=address_pk).exists()
    return render(request, "account/email_remove.html", {"address": address, "is_last": is_last})
