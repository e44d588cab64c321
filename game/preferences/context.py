from django.http import HttpRequest

from game.accounts.guests import current_player
from game.preferences.choices import Preferences


def preferences_of(request: HttpRequest) -> Preferences:
    # An error page may be rendered before the middleware has set `request.user`.
    player = current_player(request) if hasattr(request, "user") else None
    return Preferences.read(player.preferences if player else {})


def preferences(request: HttpRequest) -> dict[str, object]:
    """Gives every template the player's settings."""
    return {"preferences": preferences_of(request).as_dict()}
