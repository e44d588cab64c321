"""From an address to a game that the visitor is allowed to see."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from game.accounts.guests import current_player
from game.play import log
from game.play.models import Game


def viewer_of(request: HttpRequest) -> int | None:
    player = current_player(request)
    return player.pk if player else None


def game_for(
    request: HttpRequest, public_id: str, allowed: Callable[[Game, int | None], bool]
) -> Game:
    game = get_object_or_404(log.games(), public_id=public_id)
    if not allowed(game, viewer_of(request)):
        raise PermissionDenied
    return game
