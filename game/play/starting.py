"""Starting solo games. A new one ends the last.

A player has one at a time, unless they brought a second from being a guest.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from game.accounts.guests import guest_adopted
from game.accounts.models import User, lock_player
from game.changes import announce, game_topic
from game.engine.board import Board
from game.internals.prepared import prepared
from game.play import absence, dealing, ending, log, modes
from game.play.models import Deal, Game
from game.play.state import is_ranked
from game.preferences.choices import Preferences


def unfinished_solos(player: User | int) -> QuerySet[Game]:
    return log.games().filter(player=player, mode__in=modes.SOLO, ended_at=None).order_by("pk")


read_unfinished_solos = prepared(unfinished_solos)


def wanted_grade(player: User) -> str:
    """The difficulty that the player wants for picked deals. Empty if any will do."""
    difficulty = Preferences.read(player.preferences).difficulty
    return "" if difficulty == "any" else difficulty


def begun_solos(player: User) -> list[Game]:
    """The games that a new one would end, and that the player should be asked about."""
    return list(unfinished_solos(player).filter(log.has_move()))


def was_only_looked_at(played: log.LoadedGame) -> bool:
    """Whether the player left the game before making a move."""
    now = timezone.now() + absence.LEAVING_NOTED_WITHIN
    return not played.state.cards.moves and bool(absence.time_gone(*played, now))


@transaction.atomic
def resume_or_start(player: User, suits: int, *, winnable: bool = True) -> Game:
    """A game that was only looked at begins again at 0:00, on other cards if it was ranked."""
    lock_player(player)
    unfinished = log.load(read_unfinished_solos(player.pk))
    if resumed := next((one.game for one in unfinished if not was_only_looked_at(one)), None):
        return resumed
    if unfinished and not is_ranked(*unfinished[0]):
        return start_again(player, unfinished[0].game)
    if Preferences.read(player.preferences).strict:
        return start_strict(player, suits)
    return start_ranked(player, suits, winnable=winnable)


@transaction.atomic
def start_ranked(player: User, suits: int, *, winnable: bool = True) -> Game:
    abandon_solo(player)
    deal = dealing.picked_deal(suits, winnable=winnable, grade=wanted_grade(player))
    return Game.objects.create(player=player, deal=deal, ranked=True)


@transaction.atomic
def start_strict(player: User, suits: int) -> Game:
    abandon_solo(player)
    deal = dealing.picked_deal(suits, winnable=False)
    return Game.objects.create(
        player=player, deal=deal, mode=Game.Mode.STRICT, ranked=True, fair_undo=True, hints=False
    )


@transaction.atomic
def start_practice(player: User, deal: Deal, board: Board | None = None) -> Game:
    """Play a known deal, from its opening or from `board`. Raises `Refused` if it is secret.

    The deal of the player's own unfinished solo game will do, since that game ends here.
    """
    abandon_solo(player)
    deal.refresh_from_db(fields=["revealed_at"])
    dealing.refuse_if_secret(deal)
    position = deal.position_for(board) if board else None
    return Game.objects.create(player=player, deal=deal, position=position)


@transaction.atomic
def start_from_seed(player: User, seed: str, suits: int) -> Game:
    """Raises `Refused` if it is the seed of a secret deal, unless its one player gave it away."""
    deal = dealing.typed_deal(seed, suits)
    if deal.secret:
        solo_games = log.load(log.games().filter(deal=deal, mode__in=modes.SOLO))
        if any(state.seed_shown for _, state in solo_games):
            dealing.reveal(deal)
    return start_practice(player, deal)


def start_again(player: User, game: Game) -> Game:
    return start_practice(player, game.deal, game.opening())


@transaction.atomic
def abandon_solo(player: User) -> None:
    lock_player(player)
    for game in read_unfinished_solos(player.pk):
        ending.end(game.pk, Game.Outcome.STOPPED)


@receiver(guest_adopted)
def move_solo_games(guest: User, account: User, **_: object) -> None:
    """Races and dailies are moved by their own apps, which allow one game per player."""
    lock_player(account)
    unfinished = log.load([*unfinished_solos(account), *unfinished_solos(guest)])
    # Only games without a move are ended, so nothing is lost.
    kept = [game for game, state in unfinished if state.cards.moves]
    kept = kept or [played.game for played in unfinished[:1]]
    for game, _state in unfinished:
        if game not in kept:
            ending.end(game.pk, Game.Outcome.STOPPED)
        announce(game_topic(game.pk))
    Game.objects.filter(pk__in=[game.pk for game in kept[1:]]).update(adopted=True)
    # Otherwise a player could raise their win rate by signing in only after a guest's win.
    if account.games.filter(mode=Game.Mode.STRICT, result__moves__gt=0).exists():
        guest.games.filter(mode=Game.Mode.STRICT).update(mode=Game.Mode.SOLO)
    _move_without_duplicates(guest, account)


def _move_without_duplicates(guest: User, account: User) -> None:
    """Move the guest's games. An import of a game that the other has loses its owner instead."""
    for owner, other in ((guest, account), (account, guest)):
        same = Q(started_at=OuterRef("started_at")) | Q(record_digest=OuterRef("record_digest"))
        twin = other.games.filter(
            same, deal=OuterRef("deal"), result__moves=OuterRef("result__moves")
        )
        owner.games.filter(Exists(twin), mode__in=modes.where(on_trust=True)).update(player=None)
    guest.games.filter(mode__in=modes.where(alone=True)).update(player=account)
