"""Ghosts: finished games, a person's or a bot's, played again on a race's clock."""

from bisect import bisect_right
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.accounts.models import User
from game.play import access, log
from game.play.models import Game
from game.play.state import LogState
from game.protocol.errors import ErrorCode, Refused
from game.protocol.play import Status
from game.races import lobby
from game.races.locking import changing
from game.races.models import Race
from game.races.opening import DEFAULT_TIME_LIMITS, Terms, open_race

_LONGEST_GHOST_RACE = timedelta(hours=2)
_CANDIDATES = 20


class Ghost:
    def __init__(self, game: Game) -> None:
        self._states = list(log.states_of(game))
        self._times = [state.clock_ms(state.last_ms) for state in self._states]

    def at(self, clock_ms: int) -> LogState:
        state = self._states[bisect_right(self._times, clock_ms) - 1]
        if state.over:
            return state
        # Its pauses take no time on the clock, and a game ended from outside just stops.
        spent = state is self._states[-1]
        return state._replace(status=Status.STOPPED if spent else Status.PLAYING)


def can_be_raced(game: Game) -> bool:
    return game.position is None and access.may_know_deal(game)


def pick_ghost(player: User, suits: int) -> Game | None:
    """Someone's recent game, a win if possible, on a deal that the player has not seen."""
    recent = (
        log.games()
        .filter(deal__suits=suits, deal__revealed_at__lte=timezone.now(), player__is_active=True)
        .filter(result__runs__gt=0, result__voided=False)
        .exclude(deal__in=player.games.values("deal"))
        .select_related("result")
        .order_by("-pk")[:_CANDIDATES]
    )
    best_first = sorted(recent, key=lambda game: -game.result.runs)
    return next(filter(can_be_raced, best_first), None)


@transaction.atomic
def race_ghost(player: User, game: Game) -> Race:
    """Start a practice race against a finished game. Raises `Refused`."""
    if not can_be_raced(game):
        raise Refused(ErrorCode.FORBIDDEN, "that game cannot be raced")
    suits = game.deal.suits
    ample = timedelta(minutes=2 * game.result.time_ms // 60_000)
    limit = min(max(DEFAULT_TIME_LIMITS[suits], ample), _LONGEST_GHOST_RACE)
    terms = Terms(suits=suits, time_limit=limit, fair_undo=game.fair_undo, hints=game.hints)
    race = open_race(player, terms, game.deal)
    seat_ghost(race.pk, game)
    lobby.start(race.pk, player.pk)
    race.refresh_from_db()
    return race


def seat_ghost(race_pk: int, game: Game) -> None:
    """Add a finished game on the race's own deal. Raises `Refused`."""
    with changing(race_pk) as race:
        if race.rated:
            raise Refused(ErrorCode.FRIENDLY_ONLY, "ghosts and bots race in friendly rooms only")
        if game.deal_id != race.deal_id or game.ended_at is None:
            raise ValueError("a ghost is a finished game on the race's deal")
        lobby.require_free_seat(race)
        race.seats.create(ghost=game, ready=True)
