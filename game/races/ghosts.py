"""Ghosts: finished games, a person's or a bot's, played again on a race's clock."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.accounts.models import User
from game.engine.cards import RUNS_TO_WIN
from game.play import access, log, modes
from game.play.models import Game
from game.play.naming import known_nickname
from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle, lobby
from game.races.locking import changing
from game.races.models import Race
from game.races.roster import Roster
from game.races.terms import DEFAULT_TIME_LIMITS, Terms

_LONGEST_GHOST_RACE = timedelta(hours=2)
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


@transaction.atomic
def race_ghost(player: User, game: Game, terms: Terms | None = None, nickname: str = "") -> Race:
    """Start a practice race against a finished game, by default on its terms. Raises `Refused`."""
    if not can_be_raced(game):
        raise Refused(ErrorCode.FORBIDDEN, "that game cannot be raced")
    suits = game.deal.suits
    ample = timedelta(minutes=2 * game.result.time_ms // 60_000)
    limit = min(max(DEFAULT_TIME_LIMITS[suits], ample), _LONGEST_GHOST_RACE)
    terms = terms or Terms(
        suits=suits, time_limit=limit, fair_undo=game.fair_undo, hints=game.hints, goal=game.goal
    )
    race = lifecycle.arrange(player, terms, game.deal, kind=Race.Kind.GHOST)
    seat_ghost(race.pk, game, nickname=nickname or known_nickname(game, player.pk))
    lobby.start(race.pk, player.pk)
    race.refresh_from_db()
    return race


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
        if race.anytime:
            lifecycle.gather(race)
