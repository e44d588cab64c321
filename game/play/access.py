"""Who may see a game, and how much of it. `viewer` is a player's key, or None for nobody."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db.models import Q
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


def owns(game: Game, viewer: int | None) -> bool:
    return viewer is not None and game.player_id == viewer


def may_watch(game: Game, viewer: int | None) -> bool:
    """Whether the viewer may see the board, live, as its player does.

    A race's boards are watched through the race, which decides what each spectator may know.
    """
    if owns(game, viewer) or game.rules.open_to_all:
        return True
    return may_replay(game, viewer) if game.rules.in_race else not game.deal.secret


def may_replay(game: Game, viewer: int | None) -> bool:
    """Whether the viewer may go through the game, with the cards that its player saw."""
    if game.ended_at is None:
        return False
    if game.rules.in_race:
        ended = not game.deal.secret and not _race_goes_on(game)
        return ended or (game.rules.staggered and _has_run_beside(game, viewer))
    # Finishing a daily does not unlock others' games, since a guest can finish one in a second.
    return owns(game, viewer) or not game.deal.secret


def may_know_deal(game: Game) -> bool:
    """Whether anyone may have the seed, and all that follows: the record, a review, a rerun."""
    return not game.deal.secret and may_replay(game, None)


def may_restart(game: Game, viewer: int | None) -> bool:
    return may_know_deal(game) or (game.rules.alone and owns(game, viewer))


def may_remove(game: Game, viewer: int | None) -> bool:
    return game.rules.on_trust and owns(game, viewer)


def _has_run_beside(game: Game, viewer: int | None) -> bool:
    same_race = Q(seat__race__seats__game=game) | Q(seat__race__seats__ghost=game)
    finished = game.deal.games.filter(same_race, player=viewer, ended_at__isnull=False)
    return viewer is not None and finished.exists()


def _race_goes_on(game: Game) -> bool:
    """Even on a known deal, a racer's moves stay hidden until the race ends."""
    return Game.objects.filter(pk=game.pk, seat__isnull=False, seat__race__ended_at=None).exists()
