"""Pages on which a signed-in player must type their password again."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeAlias, cast

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.accounts import throttles
from game.accounts.forms import ConfirmPasswordForm
from game.accounts.models import User

_View: TypeAlias = Callable[[HttpRequest, ConfirmPasswordForm], HttpResponse]

RECENT = timedelta(minutes=15)  # long enough to install an authenticator app
_CONFIRMED_AT = "password_confirmed_at"  # a session key


def asks_for_password(form_class: type[ConfirmPasswordForm]) -> Callable[[_View], Any]:
    """Gives the view its form, whose `user` is the account, and limits wrong guesses."""

    def decorate(view: _View) -> Any:
        @sensitive_post_parameters()
        @never_cache
        @login_required
        @require_http_methods(["GET", "HEAD", "POST"])
        @wraps(view)
        def page(request: HttpRequest) -> HttpResponse:
            form = form_class(request.POST if request.method == "POST" else None)
            form.user = cast(User, request.user)
            if form.is_bound and not throttles.may_try_password(request, form.user):
                return throttles.too_many(request)
            if form.is_valid():
                throttles.forget_password_guesses(request, form.user)
            return view(request, form)

        return page

    return decorate


def needs_recent_password(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Asks for the password on a page of its own first, for a task that has several steps."""

    @never_cache
    @login_required
    @wraps(view)
    def checked(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.session.get(_CONFIRMED_AT, 0) < (timezone.now() - RECENT).timestamp():
            return redirect_to_login(request.path, "account_reauthenticate")
        return view(request, **route)

    return checked


@asks_for_password(ConfirmPasswordForm)
def confirm(request: HttpRequest, form: ConfirmPasswordForm) -> HttpResponse:
    if form.is_valid():
        request.session[_CONFIRMED_AT] = timezone.now().timestamp()
        return HttpResponseRedirect(get_next_redirect_url(request) or reverse("account"))
    form.fields["password"].widget.attrs["autofocus"] = True
    return render(request, "account/confirm_password.html", {"form": form})
