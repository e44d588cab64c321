from game.accounts.models import User


def lock_player(player: User) -> None:
    """Make a player's simultaneous requests take turns, until the transaction ends."""
    User.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
