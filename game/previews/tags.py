from zlib import crc32

from django import template
from django.urls import resolve, reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.previews.preview import site_preview
from game.previews.scenery import HEIGHT, WIDTH

register = template.Library()


@register.simple_tag(takes_context=True)
def preview(context: template.RequestContext, route: str, *parameters: object) -> SafeString:
    """The page's Open Graph tags, from the `preview_path` of that name."""
    picture = reverse(route, args=[*parameters, get_language()])
    asked = resolve(picture)
    keys = {key: value for key, value in asked.captured_kwargs.items() if key != "language"}
    shown = asked.extra_kwargs["describe"](**keys) or site_preview()
    absolute = context.request.build_absolute_uri
    tags = {
        "og:type": "website",
        "og:site_name": "Spider",
        "og:url": absolute(shown.link or None),
        "og:title": shown.title,
        "og:description": shown.description,
        # Chat apps keep a picture by its address, so that changes with what is drawn.
        "og:image": absolute(f"{picture}?{crc32(shown.alt.encode()):x}"),
        "og:image:width": WIDTH,
        "og:image:height": HEIGHT,
        "og:image:alt": shown.alt,
    }
    open_graph = format_html_join("", '<meta property="{}" content="{}">', tags.items())
    return open_graph + SafeString('<meta name="twitter:card" content="summary_large_image">')
