"""Tags that put the built front end and its translations in a page."""

import hashlib
import json
from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def bundle(entry: str) -> SafeString:
    if settings.DEBUG:
        _bundle.cache_clear()
    return _bundle(entry)


@cache
def _bundle(entry: str) -> SafeString:
    files = _manifest()[entry]
    tags = [
        ('<link rel="stylesheet" href="{}">', files["css"]),
        *(('<link rel="modulepreload" href="{}">', chunk) for chunk in files["preload"]),
        ('<script type="module" src="{}"></script>', files["js"]),
    ]
    return format_html_join("", "{}", ((format_html(t, static(n)),) for t, n in tags if n))


@register.simple_tag
def catalogue(*, table_only: bool = False) -> SafeString:
    address = catalogue_address(get_language() or settings.LANGUAGE_CODE)
    if address and table_only:
        address += "&table"
    return format_html('<script defer src="{}"></script>', address) if address else SafeString()


def catalogue_address(language: str) -> str | None:
    """None in English, which the front end falls back to."""
    if language == settings.LANGUAGE_CODE:
        return None
    return f"{reverse('catalogue', args=[language])}?{_catalogue_version(language)}"


def _manifest() -> Any:
    try:
        return json.loads((settings.SITE_DIR / "static/built/manifest.json").read_bytes())
    except FileNotFoundError:
        message = "The front end is not built: run `python -m tools.build`."
        raise ImproperlyConfigured(message) from None


@cache
def _catalogue_version(language: str) -> str:
    compiled = settings.SITE_DIR / "locale" / language / "LC_MESSAGES/djangojs.mo"
    table = compiled.with_stem("djangojs_table")
    return hashlib.sha256(compiled.read_bytes() + table.read_bytes()).hexdigest()[:12]
