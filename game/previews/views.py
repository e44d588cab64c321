from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from game.previews.drawing import draw
from game.previews.preview import Describe, site_preview
from game.site_settings.current import site_name

_CACHE_SECONDS = 3600


@require_safe
def picture(
    request: HttpRequest, language: str, describe: Describe, **parameters: str
) -> HttpResponse:
    """Secret, deleted and unknown pages all get the site's picture, so they look the same."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        preview = describe(**parameters) or site_preview()
    headers = {"Content-Language": language}
    response = HttpResponse(draw(preview, site_name()), content_type="image/png", headers=headers)
    patch_cache_control(response, public=True, max_age=_CACHE_SECONDS)
    return response


def preview_path(page: str, describe: Describe, name: str) -> URLPattern:
    """The route of a page's picture. The page's template uses `{% preview NAME PARAMETER... %}`."""
    return path(f"{page}preview-<slug:language>.png", picture, {"describe": describe}, name)
