"""Listing, adding and removing passkeys, and signing in with one."""

from typing import Any, cast

from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.webauthn import views as allauth
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts import throttles
from game.accounts.mfa import authenticators
from game.accounts.mfa.forms import NewPasskeyForm, PasskeyLoginForm
from game.accounts.models import User
from game.accounts.reauthentication import needs_recent_password
from game.internals.passkeys import begin_passkey


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    context = {
        "passkeys": authenticators.passkeys_of(account),
        "has_second_factor": authenticators.has_second_factor(account),
    }
    return render(request, "account/mfa/index.html", context)


class AddView(allauth.AddWebAuthnView):  # type: ignore[misc]
    form_class = NewPasskeyForm
    template_name = "account/mfa/add_passkey.html"

    def get_context_data(self, form: NewPasskeyForm | None = None, **_: Any) -> dict[str, Any]:
        return {"form": form or self.get_form(), "options": begin_passkey(self.request.user)}

    def form_valid(self, form: NewPasskeyForm) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        authenticators.drop_needless_recovery_codes(self.request.user)
        messages.success(
            self.request, gettext("The passkey has been added. Your password still works too.")
        )
        return response

    def get_success_url(self) -> str:
        return reverse("mfa_index")


add = needs_recent_password(AddView.as_view())


@needs_recent_password
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, passkey_pk: int) -> HttpResponse:
    """A GET asks for confirmation, and a POST removes."""
    passkey = authenticators.passkeys_of(cast(User, request.user)).filter(pk=passkey_pk).first()
    if passkey and request.method != "POST":
        return render(request, "account/mfa/remove_passkey.html", {"passkey": passkey})
    if passkey:
        passkey.delete()
        messages.success(request, gettext("The passkey has been removed."))
    return redirect("mfa_index")


class LoginView(allauth.LoginWebAuthnView):  # type: ignore[misc]
    """A script's GET is given a challenge, and the form posts the passkey's answer to it."""

    form_class = PasskeyLoginForm

    def get(self, request: HttpRequest, **route: str) -> Any:
        throttles.charge(request, "login")  # since the challenge is stored in a session
        return super().get(request, **route)

    def form_invalid(self, form: PasskeyLoginForm) -> HttpResponse:
        text = gettext("This site does not know that passkey. Sign in with your password.")
        messages.warning(self.request, text)
        login = reverse("account_login")
        return redirect(passthrough_next_redirect_url(self.request, login, "next"))
