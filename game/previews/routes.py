from django.urls import URLPattern, path

from game.previews.preview import Describe
from game.previews.views import picture


def preview_path(page: str, describe: Describe, name: str) -> URLPattern:
    """The route of a page's picture. The page's template uses `{% preview NAME PARAMETER... %}`."""
    return path(f"{page}preview-<slug:language>.png", picture, {"describe": describe}, name)
