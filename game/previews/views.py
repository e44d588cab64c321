from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from game.previews.drawing import draw
from game.previews.preview import Describe, site_preview

_KEPT_SECONDS = 3600


@require_safe
def picture(
    request: HttpRequest, language: str, describe: Describe, **parameters: str
) -> HttpResponse:
    """Whatever is secret, gone or unknown gets the site's picture, so none can be told apart."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        preview = describe(**parameters) or site_preview()
    headers = {"Content-Language": language}
    response = HttpResponse(draw(preview), content_type="image/png", headers=headers)
    patch_cache_control(response, public=True, max_age=_KEPT_SECONDS)
    return response
