"""The page on which an account makes, lists and revokes its tokens."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from game.accounts import tokens
from game.accounts.forms import ConfirmPasswordForm, TokenForm
from game.accounts.models import User
from game.accounts.reauthentication import asks_for_password


@asks_for_password(TokenForm)
def tokens_page(request: HttpRequest, form: ConfirmPasswordForm) -> HttpResponse:
    """A new token is shown in the response to the POST, since a redirect would have to store it."""
    account = form.user
    if form.is_valid():
        name = form.cleaned_data["name"]
        try:
            context = {"name": name, "token": tokens.issue(account, name)}
            return render(request, "account/new_token.html", context)
        except tokens.TooManyTokens:
            form.add_error(None, gettext("You have too many tokens. Revoke one first."))
    listed = account.tokens.order_by("-pk")
    return render(request, "account/tokens.html", {"form": form, "tokens": listed})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def revoke(request: HttpRequest, token_pk: int) -> HttpResponse:
    """A GET asks for confirmation, and a POST revokes."""
    token = cast(User, request.user).tokens.filter(pk=token_pk).first()
    if token and request.method != "POST":
        return render(request, "account/revoke_token.html", {"token": token})
    if token:
        token.delete()
        messages.success(request, gettext("The token has been revoked."))
    return redirect("account_tokens")
