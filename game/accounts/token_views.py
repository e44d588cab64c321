"""The page on which an account makes, lists and revokes its tokens."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from game.accounts import throttles, tokens
from game.accounts.forms import TokenForm
from game.accounts.models import User


@sensitive_post_parameters()
@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def tokens_page(request: HttpRequest) -> HttpResponse:
    """A new token is shown in the answer to the POST, since a redirect would have to store it."""
    account = cast(User, request.user)
    form = TokenForm(request.POST if request.method == "POST" else None)
    form.user = account
    if form.is_bound and not throttles.may_try_password(request, account):
        return render(request, "429.html", status=429)
    if form.is_valid():
        throttles.forget_password_guesses(request, account)
        name = form.cleaned_data["name"]
        try:
            context = {"name": name, "token": tokens.issue(account, name)}
            return render(request, "account/new_token.html", context)
        except tokens.TooManyTokens:
            form.add_error(None, gettext("You have too many tokens. Revoke one first."))
    listed = account.tokens.order_by("-pk")
    return render(request, "account/tokens.html", {"form": form, "tokens": listed})


@login_required
@require_POST
def revoke(request: HttpRequest, token_pk: int) -> HttpResponse:
    if cast(User, request.user).tokens.filter(pk=token_pk).delete()[0]:
        messages.success(request, gettext("The token has been revoked."))
    return redirect("account_tokens")
