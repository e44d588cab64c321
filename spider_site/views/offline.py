"""The server's part in offline play: the page, its service worker, and syncing afterwards."""

import hashlib
from contextlib import suppress
from functools import lru_cache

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
from game.site_settings.current import site_name
from spider_site.templatetags.assets import catalogue_address

_WORKER = settings.SITE_DIR / "static/built/service-worker.js"


def _shell(language: str) -> str:
    """The offline page. It is rendered without a request, so it holds nothing about a player."""
    defaults = Preferences().as_dict()
    with translation.override(language):
        context = {
            "preferences": defaults,
            "settings_form": PreferencesForm(initial=defaults),
            "new_game_form": NewGameForm(),
            "seed_faults": {fault.name.lower(): text for fault, text in SEED_FAULTS.items()},
        }
        return render_to_string("offline.html", context)


@lru_cache(1)
def _shells_by_revision(site_name: str) -> dict[str, str]:
    """Each language's page, keyed by a hash of its content, which the site's name is in."""
    pages = [_shell(language) for language, _ in settings.LANGUAGES]
    return {hashlib.sha256(page.encode()).hexdigest()[:12]: page for page in pages}


@never_cache
@require_safe
def table(request: HttpRequest) -> HttpResponse:
    """The service worker asks for an exact revision, so that an upgrade never mixes releases."""
    if "revision" not in request.GET:
        return HttpResponse(_shell(request.LANGUAGE_CODE))
    with suppress(KeyError):
        return HttpResponse(_shells_by_revision(site_name())[request.GET["revision"]])
    raise Http404("that revision is of another release")


@conditional_page
@cache_control(private=True, no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The script changes whenever a file that it caches does, which makes browsers update it."""
    if settings.DEBUG:
        _shells_by_revision.cache_clear()
    revisions = _shells_by_revision(site_name())
    shells = {
        language: [
            f"{reverse('offline')}?revision={revision}",
            *filter(None, [catalogue_address(language)]),
        ]
        for (language, _), revision in zip(settings.LANGUAGES, revisions, strict=True)
    }
    script = b"self.SHELLS=%s;%s" % (msgspec.json.encode(shells), _WORKER.read_bytes())
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def session(request: HttpRequest) -> HttpResponse:
    """GET gives what a browser needs to sync. POST stores the settings changed offline."""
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
    # The browser uses this to correct its games' dates if its own clock is wrong.
    headers = {"X-Server-Time": str(instant(timezone.now()))}
    return HttpResponse(msgspec.json.encode(answer), "application/json", headers=headers)


urlpatterns = [
    path("offline/", table, name="offline"),
    path("offline/session/", session, name="offline_session"),
    path("service-worker.js", service_worker, name="service_worker"),
]
