"""Starting solo games. A player has one at a time: a new one ends the last."""

import msgspec
from django.db import transaction

from game.accounts.locking import lock_player
from game.accounts.models import User
from game.engine.board import Board
from game.engine.positions import Position
from game.play import dealing, ending, log
from game.play.models import Deal, Game
from game.protocol.errors import ErrorCode, Refused


def unfinished_solo(player: User) -> Game | None:
    return log.games().filter(player=player, mode=Game.Mode.SOLO, ended_at=None).first()


@transaction.atomic
def resume_or_start(player: User, suits: int, *, winnable: bool = True) -> Game:
    lock_player(player)
    return unfinished_solo(player) or start_ranked(player, suits, winnable=winnable)


@transaction.atomic
def start_ranked(player: User, suits: int, *, winnable: bool = True) -> Game:
    abandon_solo(player)
    deal = dealing.picked_deal(suits, winnable=winnable)
    return Game.objects.create(player=player, deal=deal, ranked=True)


@transaction.atomic
def start_practice(player: User, deal: Deal, board: Board | None = None) -> Game:
    """Play a known deal, from its opening or from `board`. Raises `Refused` if it is secret.

    The deal of the player's own unfinished solo game will do, since that game ends here.
    """
    abandon_solo(player)
    deal.refresh_from_db(fields=["revealed_at"])
    if deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")
    position = msgspec.to_builtins(Position.of(board)) if board else None
    return Game.objects.create(player=player, deal=deal, position=position)


@transaction.atomic
def abandon_solo(player: User) -> None:
    lock_player(player)
    if game := unfinished_solo(player):
        ending.end(game.pk, Game.Outcome.STOPPED)
