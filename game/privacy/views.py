import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from game.accounts.forms import ConfirmPasswordForm
from game.accounts.guests import current_player, sign_out
from game.accounts.throttles import charge, may_try_password, too_many
from game.privacy import deletion, exporting


@never_cache
def export(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.get_full_path())
    if request.method != "POST":
        return redirect("account")
    charge(request, "export", player)
    return HttpResponse(
        msgspec.json.encode(exporting.export(player)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="spider.json"'},
    )


@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.get_full_path())
    if not may_try_password(request, player):
        return too_many(request)
    posted = request.POST if request.method == "POST" else None
    if player.is_guest:
        form, done = forms.Form(posted), gettext("Your data has been deleted.")
    else:
        form, done = ConfirmPasswordForm(posted), gettext("Your account has been deleted.")
        form.user = player
    if not form.is_valid():
        return render(request, "privacy/delete.html", {"form": form})
    deletion.delete_account(player)
    sign_out(request)
    messages.success(request, done)
    return redirect("/")
