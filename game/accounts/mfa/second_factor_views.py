"""A moderator's authenticator app and recovery codes, and the step that asks for a code."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from allauth.mfa.base.views import AuthenticateView
from allauth.mfa.recovery_codes.views import GenerateRecoveryCodesView, ViewRecoveryCodesView
from allauth.mfa.totp.views import ActivateTOTPView, DeactivateTOTPView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.accounts.mfa import authenticators
from game.accounts.mfa.forms import FirstCodeForm, LoginCodeForm
from game.accounts.models import User
from game.accounts.reauthentication import needs_recent_password


def _only_if(condition: Callable[[User], bool], view: Callable[..., HttpResponse]) -> Any:
    """Any other account is sent to the page that says what it has."""

    @needs_recent_password
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        return view(request) if condition(cast(User, request.user)) else redirect("mfa_index")

    return checked


class _TurnOffView(DeactivateTOTPView):  # type: ignore[misc]
    template_name = "account/mfa/turn_off.html"

    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        authenticators.drop_needless_recovery_codes(self.request.user)
        return response


turn_on = _only_if(
    lambda account: account.is_staff and not authenticators.has_second_factor(account),
    ActivateTOTPView.as_view(form_class=FirstCodeForm, template_name="account/mfa/turn_on.html"),
)
turn_off = _only_if(authenticators.has_second_factor, _TurnOffView.as_view())
recovery_codes = _only_if(
    authenticators.has_second_factor,
    ViewRecoveryCodesView.as_view(template_name="account/mfa/recovery_codes.html"),
)
replace_recovery_codes = _only_if(
    authenticators.has_second_factor,
    GenerateRecoveryCodesView.as_view(template_name="account/mfa/replace_codes.html"),
)
_ask_for_code = AuthenticateView.as_view(
    form_class=LoginCodeForm, template_name="account/mfa/enter_code.html"
)


def ask_for_code(request: HttpRequest) -> HttpResponse:
    """allauth would take a POST with no code for a passkey's answer, which has its own route."""
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return cast(HttpResponse, _ask_for_code(request))
