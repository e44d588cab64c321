"""The two pages of "Continue on another device": one shows a code, and the other takes it."""

from urllib.parse import urlencode

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts import device_codes
from game.accounts.forms import DeviceCodeForm
from game.accounts.guests import current_player
from game.accounts.throttles import charge


@never_cache
def show_code(request: HttpRequest) -> HttpResponse:
    guest = current_player(request)
    if request.method != "POST" or guest is None or not guest.is_guest:
        return redirect("account")
    charge(request, "show_device_code", guest)
    code = device_codes.issue(guest)
    page = request.build_absolute_uri(reverse("account_continue"))
    link = f"{page}?{urlencode({'code': code})}"  # in the query, which Django never logs
    picture = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    context = {"code": code, "page": page, "link": link, "picture": picture}
    return render(request, "account/device_code.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    """A link only fills in the form, so a chat app that previews it does not use the code up."""
    posted = request.POST if request.method == "POST" else None
    form = DeviceCodeForm(posted, initial={"code": request.GET.get("code", "")})
    if form.is_valid():
        charge(request, "enter_device_code")
        visitor = current_player(request)
        if visitor and visitor.is_bot:
            form.add_error("code", gettext("A bot cannot take a guest’s games. Sign out first."))
        elif device_codes.redeem(request, form.cleaned_data["code"]):
            messages.success(request, gettext("Your games and clubs are now on this device."))
            return redirect("/")
        else:
            form.add_error("code", gettext("This code is wrong, has expired, or has been used."))
    return render(request, "account/enter_device_code.html", {"form": form})
