"""Reading settings from the environment."""

import os
import re
from difflib import get_close_matches
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_TRUTHS = {
    **dict.fromkeys(("1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}
# django-environ would read "ture" as false, and "4o" as the float 4.
_READERS: dict[type, tuple[Any, str]] = {
    bool: (lambda text: _TRUTHS[text.lower()], "true or false"),
    int: (int, "a whole number, in digits alone"),
    float: (float, "a number, such as 40 or 2.5"),
}
_PREFIX = "SPIDER_"


class Environment(environ.Env):  # type: ignore[misc]
    """An empty variable counts as unset, and a bad one is named."""

    def __init__(self) -> None:
        super().__init__()
        self._asked: set[str] = set()

    def verbatim(self, var: str) -> str:
        """For a key or a path, which would be another one if it were tidied."""
        self._asked.add(var)
        return os.environ.get(var, "")

    def get_value(self, var: str, cast: Any = None, default: Any = None, **options: Any) -> Any:
        # Some readers of a .env file leave in its quotes, or a Windows line ending.
        text = re.sub(r"""^(["'])(.*)\1$""", r"\2", self.verbatim(var).strip())
        if not text:
            return default
        if cast not in _READERS:
            return self.parse_value(text, cast)
        read, spelling = _READERS[cast]
        try:
            return read(text)
        except (KeyError, ValueError):
            raise ImproperlyConfigured(f"{var} cannot be {text!r}: write {spelling}.") from None

    def misspellings(self) -> dict[str, str]:
        """Variables that nothing has read, each with the one that it resembles."""
        known = {name.removeprefix(_PREFIX): name for name in self._asked}
        return {
            name: known[match]
            for name in sorted(os.environ.keys() - self._asked)
            if name.upper().startswith(_PREFIX) and not name.endswith("_PORT")  # those are Caddy's
            for match in get_close_matches(name.upper().removeprefix(_PREFIX), known, 1, 0.65)
        }
