"""What the addresses of the database, Redis and the mail server have in common: a password."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.exceptions import ImproperlyConfigured


def read_url(
    name: str, url: str, parse: Callable[[str], dict[str, Any]], example: str
) -> dict[str, Any]:
    """Refuses in words of our own, since a parser's would quote a piece of the password."""
    # An @ past the host, and in no option, ends a password that a / or a ? has cut short.
    cut_short = "@" in re.sub(r"^[\w+]+://[^/?]*|[?&]\w+=[^&]*", "", url)
    if not cut_short or re.match(r"\w+:///", url):
        with suppress(ValueError, TypeError, ImproperlyConfigured):
            return parse(url)
    raise ImproperlyConfigured(
        f"{name} must look like {example}. In a name or password, escape # as %23, / as %2F, "
        "? as %3F, @ as %40, [ as %5B, ] as %5D and % as %25."
    )
