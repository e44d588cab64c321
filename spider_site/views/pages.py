"""The rules, and the small files that browsers and crawlers ask for."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path
from django.utils.translation import get_language, gettext, override
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from game.previews.preview import site_preview
from game.previews.views import preview_path
from game.site_settings.current import current_site, full_site_name, site_name
from spider_site.views.front_page import front_page

# These pages deal a game when visited, or are countless, or are of no use in a search.
_NOT_FOR_ROBOTS = ("/play/", "/offline/", "/games/", "/accounts/", "/api/")
# Link-preview bots may fetch any page: they obey robots.txt, and only follow links people post.
_PREVIEWERS = ("Twitterbot", "facebookexternalhit", "LinkedInBot")
_ROBOTS = "".join(
    [
        *(f"User-agent: {name}\n" for name in _PREVIEWERS),
        "Allow: /\n\nUser-agent: *\n",
        *(f"Disallow: {path}\n" for path in _NOT_FOR_ROBOTS),
    ]
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": full_site_name(),
        "short_name": site_name(),
        "description": gettext("Spider Solitaire, alone or against your friends"),
        "lang": get_language(),
        "start_url": "/play/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#17684a",
        "theme_color": "#17684a",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def catalogue(request: HttpRequest, language: str) -> HttpResponseBase:
    """The front end's translations. The URL holds their language and version, so never expires."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    domain = "djangojs_table" if "table" in request.GET else "djangojs"
    with override(language):
        return JavaScriptCatalog.as_view(packages=["spider_site"], domain=domain)(request)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = "User-agent: *\nDisallow: /\n" if current_site().private else _ROBOTS
    return HttpResponse(rules, content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon-192.png"))


_first_game = TemplateView.as_view(template_name="rules/first_game.html")

urlpatterns = [
    path("", front_page, name="home"),
    path("rules/", TemplateView.as_view(template_name="rules/rules.html"), name="rules"),
    path("rules/first-game/", _first_game, name="first_game"),
    path("i18n/<slug:language>.js", catalogue, name="catalogue"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
    preview_path("", site_preview, name="preview"),
]
