"""Starting solo games. A new one ends the last.

A player has one at a time, unless they brought a second from being a guest.
"""

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.locking import lock_player
from game.accounts.models import User
from game.engine.board import Board
from game.engine.positions import Position
from game.play import absence, dealing, ending, log
from game.play.models import Deal, Entry, Game
from game.play.state import is_ranked
from game.protocol.errors import ErrorCode, Refused


def unfinished_solos(player: User) -> QuerySet[Game]:
    return log.games().filter(player=player, mode=Game.Mode.SOLO, ended_at=None).order_by("pk")


def unfinished_solo(player: User) -> Game | None:
    return unfinished_solos(player).first()


def begun_solos(player: User) -> list[Game]:
    """The games that a new one would end, and that the player should be asked about."""
    return list(unfinished_solos(player).filter(Exists(Entry.objects.filter(game=OuterRef("pk")))))


def was_only_looked_at(played: log.Played) -> bool:
    """Whether it was left before its first move."""
    return not played.state.cards.moves and bool(absence.time_gone(*played, timezone.now()))


@transaction.atomic
def resume_or_start(player: User, suits: int, *, winnable: bool = True) -> Game:
    """A game that was only looked at begins again at 0:00, on other cards if it was ranked."""
    lock_player(player)
    in_hand = log.load(unfinished_solos(player))
    if resumed := next((one.game for one in in_hand if not was_only_looked_at(one)), None):
        return resumed
    if in_hand and not is_ranked(*in_hand[0]):
        return start_again(player, in_hand[0].game)
    return start_ranked(player, suits, winnable=winnable)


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


def start_again(player: User, game: Game) -> Game:
    return start_practice(player, game.deal, game.opening() if game.position else None)


@transaction.atomic
def abandon_solo(player: User) -> None:
    lock_player(player)
    for game in unfinished_solos(player):
        ending.end(game.pk, Game.Outcome.STOPPED)
