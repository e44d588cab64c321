"""Ghosts: finished games, a person's or a bot's, played again on a race's clock."""

from django.utils import timezone

from game.accounts.models import User
from game.engine.cards import RUNS_TO_WIN
from game.play import access, log, modes
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.races import lobby
from game.races.locking import changing
from game.races.roster import Roster

_CANDIDATES = 20


def can_be_raced(game: Game) -> bool:
    return game.position is None and access.may_know_deal(game) and game.result.stands


def pick_ghost(player: User, suits: int) -> Game | None:
    """Someone's recent game, a win if possible, on a deal that the player has not seen."""
    recent = (
        log.games()
        .filter(deal__suits=suits, deal__revealed_at__lte=timezone.now(), player__is_active=True)
        .filter(result__runs__gt=0, result__voided=False, result__held=False, goal=RUNS_TO_WIN)
        .filter(mode__in=modes.where(on_trust=False), player__is_bot=player.is_bot)
        .exclude(deal__in=player.games.values("deal"))
        .select_related("result")
        .order_by("-pk")[:_CANDIDATES]
    )
    best_first = sorted(recent, key=lambda game: -game.result.runs)
    return next(filter(can_be_raced, best_first), None)


def seat_ghost(race_pk: int, game: Game, *, expected: bool = False, nickname: str = "") -> None:
    """Add a finished game on the race's own deal. Raises `Refused`.

    One that is `expected` may come after the start, since its game is already played.
    """
    with changing(race_pk) as race:
        if race.rated:
            raise Refused(ErrorCode.FRIENDLY_ONLY, "ghosts and bots race in friendly rooms only")
        if game.deal_id != race.deal_id or game.ended_at is None:
            raise ValueError("a ghost is a finished game on the race's deal")
        if not (expected and race.ended_at is None and race.seats.count() < race.capacity):
            lobby.require_free_seat(race)
        mark = Roster(race).mark_for_ghost(game.bot)
        race.seats.create(ghost=game, ready=True, mark=mark, nickname=nickname)
        if race.starts_at is None:
            race.format.gather(race)
