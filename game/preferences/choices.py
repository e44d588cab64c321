"""A player's settings, and their defaults."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, Self

import msgspec
from django.db.models import Q

# Selects the solo games that may be listed for watching. Guests' always may: they are anonymous.
LISTED = Q(player__is_active=True) & (
    Q(player__is_guest=True) | Q(player__preferences__list_solo_games=True)
)


class Preferences(msgspec.Struct, frozen=True):
    difficulty: Literal["any", "easy", "medium", "hard"] = "any"  # set by the new-game form
    strict: bool = False  # set by the new-game form
    theme: Literal["system", "light", "dark"] = "system"
    animation: Literal["off", "fast", "normal", "slow"] = "normal"
    language: Literal["auto", "en", "fr"] = "auto"
    felt: Literal["green", "blue", "wine", "slate", "walnut"] = "green"
    back: Literal["web", "lattice", "waves", "sunburst", "moon"] = "web"
    large_print: bool = False
    dimming: bool = True
    four_colour: bool = False
    sound: bool = True
    left_handed: bool = False
    hide_timer: bool = False
    warn_before_deal: bool = False
    list_solo_games: bool = False  # for accounts: see `LISTED`

    @classmethod
    def known(cls, stored: Mapping[str, object]) -> dict[str, Any]:
        """The valid settings in `stored`. Unknown names and values are dropped."""
        known = {}
        for name in stored.keys() & cls.__struct_fields__:
            with suppress(msgspec.ValidationError):
                known[name] = getattr(msgspec.convert({name: stored[name]}, cls), name)
        return known

    @classmethod
    def read(cls, stored: Mapping[str, object]) -> Self:
        """An unknown value falls back to its default, and leaves the other settings as stored."""
        return cls(**cls.known(stored))

    def as_dict(self) -> dict[str, object]:
        return msgspec.structs.asdict(self)
