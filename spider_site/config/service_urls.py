"""Parsing the URL of the database, Redis or the mail server without revealing its password."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import ImproperlyConfigured


def read_url(
    name: str, url: str, parse: Callable[[str], dict[str, Any]], example: str
) -> dict[str, Any]:
    """Replaces the parser's error message, which could quote part of the password."""
    # An @ after the host, outside any option, means that the password has an unescaped / or ?.
    cut_short = "@" in re.sub(r"^[\w+]+://[^/?]*|[?&]\w+=[^&]*", "", url)
    if not cut_short or re.match(r"\w+:///", url):
        with suppress(ValueError, TypeError, ImproperlyConfigured):
            return parse(url)
    raise ImproperlyConfigured(
        f"{name} must look like {example}. In a name or password, escape # as %23, / as %2F, "
        "? as %3F, @ as %40, [ as %5B, ] as %5D and % as %25."
    )
