"""A guest's games go with them into their account."""

from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.changes import announce, game_topic
from game.play import starting
from game.play.models import Game


@receiver(guest_adopted)
def move_solo_games(guest: User, account: User, **_: object) -> None:
    """Races and dailies are moved by their own apps, which allow one game per player."""
    if current := starting.unfinished_solo(guest):
        # Only one can go on. A table that was merely looked at gives way to a real game.
        untouched = not current.entries.exists() and starting.unfinished_solo(account)
        starting.abandon_solo(guest if untouched else account)
        announce(game_topic(current.pk))
    Game.objects.filter(player=guest, mode=Game.Mode.SOLO).update(player=account)
