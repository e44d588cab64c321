"""Reading settings from the environment."""

import os
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


class Environment(environ.Env):  # type: ignore[misc]
    """An empty variable counts as unset, and a bad one is named."""

    def get_value(self, var: str, cast: Any = None, default: Any = None, **options: Any) -> Any:
        text = os.environ.get(var, "")
        if not text:
            return default
        try:
            # django-environ would read "ture" as false, and "4o" as the float 4.
            strict = {bool: _as_bool, float: float}.get(cast)
            return strict(text) if strict else self.parse_value(text, cast)
        except ValueError:
            raise ImproperlyConfigured(f"{var} cannot be {text!r}") from None


def _as_bool(text: str) -> bool:
    if text.lower() not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ValueError(text)
    return text.lower() in ("1", "true", "yes", "on")
