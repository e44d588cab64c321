"""What a game's player is called, for one viewer. Strangers know a guest by number only."""

from django.dispatch import Signal

from game.play.models import Game

# Sent with a guest's `game` and a `viewer`'s key. A receiver returns the nickname by which the
# viewer knows that guest, or None.
nickname_sought = Signal()


def known_nickname(game: Game, viewer: int | None) -> str:
    player = game.player
    if viewer is None or player is None or not player.is_guest:
        return ""
    answers = nickname_sought.send(sender=Game, game=game, viewer=viewer)
    own = player.nickname if player.pk == viewer else ""
    return next((str(nickname) for _, nickname in answers if nickname), own)
