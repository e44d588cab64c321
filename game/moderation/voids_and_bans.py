"""Voiding a result and banning a player, or undoing either. Both update the leaderboards."""

from django.db import transaction

from game.accounts.models import User
from game.holds import checking
from game.leaderboards import upkeep
from game.play.models import Result
from game.privacy.deletion import refresh_rooms_of, withdraw
from game.races import lifecycle


@transaction.atomic
def set_voided(result: Result, voided: bool) -> None:
    """Void or restore a result. Both also release it, if it was held."""
    checking.set_held(result, False)
    result.voided = voided
    result.save(update_fields=["voided"])
    lifecycle.place_again(result.game)
    upkeep.result_changed(result)
    upkeep.places_changed(result)


@transaction.atomic
def set_banned(player: User, banned: bool) -> None:
    """A banned player's sessions stop working, their sockets close, and their name is hidden."""
    player.is_active = not banned
    player.save(update_fields=["is_active"])
    if banned:
        withdraw(player)
    refresh_rooms_of(player)
    upkeep.player_changed(player)
