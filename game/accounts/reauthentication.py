"""Pages on which a signed-in player must type their password again."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from game.accounts import throttles
from game.accounts.forms import ConfirmPasswordForm
from game.accounts.models import User

_View: TypeAlias = Callable[[HttpRequest, ConfirmPasswordForm], HttpResponse]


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
                return render(request, "429.html", status=429)
            if form.is_valid():
                throttles.forget_password_guesses(request, form.user)
            return view(request, form)

        return page

    return decorate
