"""The pages that belong to no app: the front page, and what browsers and crawlers ask for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import path
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

from game.previews.preview import site_preview
from game.previews.views import preview_path

# Pages that deal a game, or that never end, which a crawler has no use for.
_NOT_FOR_ROBOTS = ("/play/", "/offline/", "/games/", "/accounts/", "/api/")
# These fetch only the links that people post, and show no preview of a page that is disallowed.
_PREVIEWERS = ("Twitterbot", "facebookexternalhit", "LinkedInBot")
_ROBOTS = "".join(
    [
        *(f"User-agent: {name}\n" for name in _PREVIEWERS),
        "Allow: /\n\nUser-agent: *\n",
        *(f"Disallow: {path}\n" for path in _NOT_FOR_ROBOTS),
    ]
)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Spider Solitaire",
        "short_name": "Spider",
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


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon-192.png"))


urlpatterns = [
    path("", home, name="home"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("robots.txt", robots),
    path("favicon.ico", favicon),
    preview_path("", site_preview, name="preview"),
]
