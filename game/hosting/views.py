from importlib.metadata import version

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from game.accounts.guests import ensure_player
from game.hosting import first_administrator
from game.hosting.credits import LIBRARIES
from game.hosting.first_administrator import SetupForm
from game.hosting.stored_data import STORED_DATA
from game.invitations import inviting
from game.play.access import viewer_of
from game.site_settings.models import HostPage, SiteSettings


@sensitive_post_parameters()
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if first_administrator.has_administrator():
        return render(request, "hosting/set_up_already.html", status=410)
    if not first_administrator.is_current(token):
        raise Http404("that is not the link that the site printed")
    form = SetupForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "hosting/set_up.html", {"form": form})
    account = form.save(token)
    if account is None:
        return render(request, "hosting/set_up_already.html", status=410)
    messages.success(request, gettext("You run this site now. Name it, and choose who may come."))
    # Through allauth, so that an account with a second factor is asked for it.
    site_settings = reverse("admin:site_settings_sitesettings_changelist")
    response: HttpResponse = perform_login(request, account, "none", site_settings)
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST lets anyone in, so a chat app that previews the link sees nothing."""
    if not SiteSettings.objects.filter(invitation_token=token).exists():
        return render(request, "hosting/private.html", {"old_link": True}, status=404)
    if request.method == "POST":
        inviting.let_in(ensure_player(request).pk)
    elif not inviting.may_come(viewer_of(request)):
        return render(request, "hosting/invitation.html")
    return redirect("/")


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"version": version("spider"), "libraries": LIBRARIES}
    return render(request, "hosting/about.html", context)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {"stored": STORED_DATA, "backs_up": settings.SPIDER_BACKUPS}
    return render(request, "hosting/privacy.html", context)


@require_safe
def host_page(request: HttpRequest, page_slug: str) -> HttpResponse:
    page = get_object_or_404(HostPage, slug=page_slug)
    return render(request, "hosting/page.html", {"page": page})
