"""Reading settings from the environment."""

import os
import re
from difflib import get_close_matches
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_BOOLEANS = {
    **dict.fromkeys(("1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}
# django-environ would read "ture" as false, and "4o" as the float 4.
_PARSERS: dict[type, tuple[Any, str]] = {
    bool: (lambda text: _BOOLEANS[text.lower()], "true or false"),
    int: (int, "a whole number, in digits alone"),
    float: (float, "a number, such as 40 or 2.5"),
}
_PREFIX = "SPIDER_"


class Environment(environ.Env):  # type: ignore[misc]
    """Treats an empty variable as unset, and names the variable when its value is invalid."""

    def __init__(self) -> None:
        super().__init__()
        self._asked: set[str] = set()

    def verbatim(self, var: str) -> str:
        """The value with its spaces and quotes, which may be part of a key or a path."""
        self._asked.add(var)
        return os.environ.get(var, "")

    def get_value(self, var: str, cast: Any = None, default: Any = None, **options: Any) -> Any:
        # Some readers of a .env file leave in its quotes, or a Windows line ending.
        text = re.sub(r"""^(["'])(.*)\1$""", r"\2", self.verbatim(var).strip())
        if not text:
            return default
        if cast not in _PARSERS:
            return self.parse_value(text, cast)
        parse, advice = _PARSERS[cast]
        try:
            return parse(text)
        except (KeyError, ValueError):
            raise ImproperlyConfigured(f"{var} cannot be {text!r}: write {advice}.") from None

    def misspellings(self) -> dict[str, str]:
        """Maps each unknown SPIDER_ variable to the known one that it resembles."""
        known = {name.removeprefix(_PREFIX): name for name in self._asked}
        return {
            name: known[match]
            for name in sorted(os.environ.keys() - self._asked)
            if name.upper().startswith(_PREFIX) and not name.endswith("_PORT")  # those are Caddy's
            for match in get_close_matches(name.upper().removeprefix(_PREFIX), known, 1, 0.65)
        }
