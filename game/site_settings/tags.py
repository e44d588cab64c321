"""Built into every template, including those that are rendered with no request."""

from functools import lru_cache

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from game.site_settings import current

register = template.Library()
register.simple_tag(current.site_name)
register.simple_tag(current.full_site_name)

# With HTML off, the host's text can hold no script or form. It refuses `javascript:` links too.
_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_markdown.render(text))


@register.filter
@lru_cache(4)  # since every page has the notice
def markdown_line(text: str) -> SafeString:
    return SafeString(_markdown.renderInline(text))
