"""What offline play needs of the server: its page, its service worker, and a way back in."""

import hashlib
from contextlib import suppress
from functools import cache

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils import timezone, translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_http_methods, require_safe

from game.accounts.guests import current_player, ensure_player
from game.play.forms import SEED_FAULTS, NewGameForm
from game.play.offline_deals import practice_deals
from game.play.presenting import instant
from game.preferences.choices import Preferences
from game.preferences.forms import PreferencesForm
from game.preferences.storing import store
from game.protocol.pages import OfflineSession
from spider_site.templatetags.assets import catalogue_address

_WORKER = settings.SITE_DIR / "static/built/service-worker.js"


def _shell(language: str) -> str:
    """Rendered with no request, so that nothing of a player can be in it."""
    defaults = Preferences().as_dict()
    with translation.override(language):
        context = {
            "preferences": defaults,
            "settings_form": PreferencesForm(initial=defaults),
            "new_game_form": NewGameForm(),
            "seed_faults": {fault.name.lower(): text for fault, text in SEED_FAULTS.items()},
        }
        return render_to_string("offline.html", context)


@cache
def _kept_shells() -> dict[str, str]:
    """Each language's page, by a revision that changes whenever the page does."""
    pages = [_shell(language) for language, _ in settings.LANGUAGES]
    return {hashlib.sha256(page.encode()).hexdigest()[:12]: page for page in pages}


@never_cache
@require_safe
def table(request: HttpRequest) -> HttpResponse:
    """The worker names a revision. A process of another release must not answer with its own."""
    if "revision" not in request.GET:
        return HttpResponse(_shell(request.LANGUAGE_CODE))
    with suppress(KeyError):
        return HttpResponse(_kept_shells()[request.GET["revision"]])
    raise Http404("that revision is of another release")


@conditional_page
@cache_control(private=True, no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its bytes change with any file that it keeps, which is what makes a browser upgrade."""
    if settings.DEBUG:
        _kept_shells.cache_clear()
    shells = {
        language: [
            f"{reverse('offline')}?revision={revision}",
            *filter(None, [catalogue_address(language)]),
        ]
        for (language, _), revision in zip(settings.LANGUAGES, _kept_shells(), strict=True)
    }
    script = b"self.SHELLS=%s;%s" % (msgspec.json.encode(shells), _WORKER.read_bytes())
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def session(request: HttpRequest) -> HttpResponse:
    """A POST stores the settings that were changed offline, perhaps by an earlier release."""
    if request.method == "POST":
        try:
            changes = msgspec.json.decode(request.POST.get("settings", ""), type=dict[str, object])
        except (msgspec.DecodeError, RecursionError) as fault:
            return HttpResponseBadRequest(f"`settings`: {fault}", content_type="text/plain")
        store(ensure_player(request), Preferences.known(changes))
        return HttpResponse(status=204)
    player = current_player(request)
    account = player.browser_key if player and not player.is_guest else ""
    answer = OfflineSession(account, get_token(request), practice_deals(player))
    # The browser works out from this how wrong the clock is that dated its games.
    headers = {"X-Server-Time": str(instant(timezone.now()))}
    return HttpResponse(msgspec.json.encode(answer), "application/json", headers=headers)


urlpatterns = [
    path("offline/", table, name="offline"),
    path("offline/session/", session, name="offline_session"),
    path("service-worker.js", service_worker, name="service_worker"),
]
