from django.db import transaction

from game.accounts.models import User, lock_player
from game.preferences.choices import Preferences


@transaction.atomic
def store(player: User, changes: dict[str, object]) -> Preferences:
    # Read again under the lock: another page may be saving another setting.
    lock_player(player)
    player.refresh_from_db(fields=["preferences"])
    player.preferences |= changes
    User.objects.filter(pk=player.pk).update(preferences=player.preferences)
    return Preferences.read(player.preferences)
