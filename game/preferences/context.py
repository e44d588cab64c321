from django.http import HttpRequest

from game.preferences.choices import Preferences


def preferences_of(request: HttpRequest) -> Preferences:
    player = getattr(request, "user", None)
    return Preferences.read(getattr(player, "preferences", {}))


def preferences(request: HttpRequest) -> dict[str, object]:
    """Gives every template the player's settings."""
    return {"preferences": preferences_of(request).as_dict()}
