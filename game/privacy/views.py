from typing import cast

import msgspec
from allauth.core import ratelimit
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from game.accounts.forms import PasswordProof
from game.accounts.models import User
from game.privacy import deletion, exporting


@login_required
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    if not ratelimit.consume(request, action="export"):
        return render(request, "429.html", status=429)
    return HttpResponse(
        msgspec.json.encode(exporting.export(cast(User, request.user))),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="spider.json"'},
    )


@login_required
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    # Guesses at the password count together, whichever form they are made in.
    if not ratelimit.consume(request, action="change_password"):
        return render(request, "429.html", status=429)
    form = PasswordProof(request.POST if request.method == "POST" else None)
    form.user = cast(User, request.user)
    if not form.is_valid():
        return render(request, "privacy/delete.html", {"form": form})
    deletion.delete_account(form.user)
    auth.logout(request)
    messages.success(request, gettext("Your account has been deleted."))
    return redirect("/")
