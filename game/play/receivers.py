"""A guest's games go with them into their account."""

from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.locking import lock_player
from game.accounts.models import User
from game.changes import announce, game_topic
from game.play import ending, log, starting
from game.play.models import Game


@receiver(guest_adopted)
def move_solo_games(guest: User, account: User, **_: object) -> None:
    """Races and dailies are moved by their own apps, which allow one game per player."""
    lock_player(account)
    in_hand = log.load([*starting.unfinished_solos(account), *starting.unfinished_solos(guest)])
    # Tables that were merely looked at give way, which is no loss. No other game ends.
    kept = [game for game, state in in_hand if state.cards.moves]
    kept = kept or [played.game for played in in_hand[:1]]
    for game, _state in in_hand:
        if game not in kept:
            ending.end(game.pk, Game.Outcome.STOPPED)
        announce(game_topic(game.pk))
    Game.objects.filter(pk__in=[game.pk for game in kept[1:]]).update(adopted=True)
    Game.objects.filter(player=guest, mode=Game.Mode.SOLO).update(player=account)
