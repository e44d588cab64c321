"""Telling a visitor that their session was ended from elsewhere, and offering a way back."""

from enum import StrEnum, auto
from urllib.parse import urlencode

from allauth.account.adapter import get_adapter
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.accounts.guests import SignedOut, current_player
from game.accounts.models import User, active_player
from game.accounts.sessions import claimed_player, is_session_of


class Reason(StrEnum):
    NEW_PASSWORD = auto()
    BANNED = auto()
    DELETED = auto()
    MOVED_TO_ACCOUNT = auto()
    MOVED_TO_GUEST = auto()


class SignedOutMiddleware(MiddlewareMixin):
    """Sets `request.user`, and `request.signed_out` to the reason if the session has ended.

    Django would delete an ended session. We keep it, so that every tab can show the reason.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        pk = claimed_player(request.session)
        if pk is None:
            return None
        if SESSION_KEY in request.session:
            request.user = AnonymousUser()
            if (account := active_player(pk)) and is_session_of(request.session, account):
                request.user = account
        if current_player(request) or not (reason := _why_ended(request, pk)):
            return None
        vars(request)["signed_out"] = reason
        opens_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if opens_page and not request.path.startswith(reverse("account")):
            return _send_to_page(request)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, SignedOut):
            return None
        # A script would mistake a redirect for a successful POST.
        return _page(request, "/", 403) if request.method == "POST" else _send_to_page(request)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def signed_out(request: HttpRequest) -> HttpResponse:
    """Pages also come here when their socket loses its session. A valid player is sent back."""
    asked = request.POST.get("next") or request.GET.get("next", "")
    onward = asked if asked.isprintable() and get_adapter().is_safe_url(asked) else "/"
    if current_player(request):
        return HttpResponseRedirect(onward)
    if request.method == "POST":
        request.session.flush()
        return HttpResponseRedirect(onward)
    return _page(request, onward)


def _why_ended(request: HttpRequest, pk: int) -> Reason | None:
    player = User.objects.select_related("successor").filter(pk=pk).first()
    if player is None:  # a guest who never played is pruned, and has lost nothing
        return Reason.DELETED if SESSION_KEY in request.session else None
    if not player.is_active:
        return Reason.BANNED
    if player.successor:
        return Reason.MOVED_TO_GUEST if player.successor.is_guest else Reason.MOVED_TO_ACCOUNT
    return Reason.NEW_PASSWORD


def _send_to_page(request: HttpRequest) -> HttpResponse:
    query = urlencode({"next": request.get_full_path()})
    return HttpResponseRedirect(f"{reverse('account_signed_out')}?{query}")


def _page(request: HttpRequest, onward: str, status: int = 200) -> HttpResponse:
    context = {"reason": getattr(request, "signed_out", ""), "next": onward}
    return render(request, "account/signed_out.html", context, status=status)
