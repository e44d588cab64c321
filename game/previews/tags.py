from collections.abc import Callable
from functools import lru_cache, partial
from zlib import crc32

from django import template
from django.urls import resolve, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.previews.background import HEIGHT, WIDTH
from game.previews.preview import Preview, site_preview
from game.site_settings.current import site_name

register = template.Library()


@register.simple_tag(takes_context=True)
def preview(
    context: template.RequestContext, route: str, *parameters: object, shown: Preview | None = None
) -> SafeString:
    """The page's Open Graph tags. `route` is the name given to its `preview_path`.

    A view that already has the data can save queries by passing the preview as `shown`.
    """
    picture = _picture_path(route, *parameters, get_language())
    shown = shown or _describer(picture)() or site_preview()
    absolute = context.request.build_absolute_uri
    address = format_html('<meta property="og:url" content="{}">', absolute(shown.link or None))
    return address + _tags(shown, absolute(picture), site_name())


@lru_cache(256)  # like the two below, since every page calls them
def _picture_path(route: str, *parameters: object) -> str:
    return reverse(route, args=parameters)


@lru_cache(256)
def _describer(picture: str) -> Callable[[], Preview | None]:
    asked = resolve(picture).kwargs
    describe, _ = asked.pop("describe"), asked.pop("language")
    return partial(describe, **asked)


@lru_cache(256)
def _tags(shown: Preview, picture: str, site_name: str) -> SafeString:
    tags = {
        "og:type": "website",
        "og:site_name": site_name,
        "og:title": shown.title,
        "og:description": shown.description,
        # Chat apps cache a picture by its address, so the address must change when it does.
        "og:image": f"{picture}?{crc32((site_name + shown.alt).encode()):x}",
        "og:image:width": WIDTH,
        "og:image:height": HEIGHT,
        "og:image:alt": shown.alt,
    }
    open_graph = format_html_join("", '<meta property="{}" content="{}">', tags.items())
    return open_graph + SafeString('<meta name="twitter:card" content="summary_large_image">')
