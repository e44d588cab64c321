"""One player against a finished game, started at once."""

from datetime import timedelta

from django.db import transaction

from game.accounts.models import User
from game.play.models import Game
from game.play.naming import known_nickname
from game.protocol.errors import ErrorCode, Refused
from game.races import ghosts, lifecycle, lobby
from game.races.formats.hosted import Hosted
from game.races.models import Race
from game.races.terms import DEFAULT_TIME_LIMITS, Terms

_LONGEST = timedelta(hours=2)


class GhostRace(Hosted):
    name = "ghost"
    most_open = None
    takes_latecomers = False

    @classmethod
    @transaction.atomic
    def against(cls, player: User, game: Game, terms: Terms | None = None) -> Race:
        """Start a practice race against the game, by default on its own terms."""
        if not ghosts.can_be_raced(game):
            raise Refused(ErrorCode.FORBIDDEN, "that game cannot be raced")
        race = lifecycle.arrange(player, terms or _terms_of(game), game.deal, race_format=cls)
        ghosts.seat_ghost(race.pk, game, nickname=known_nickname(game, player.pk))
        lobby.start(race.pk, player.pk)
        race.refresh_from_db()
        return race


def _terms_of(game: Game) -> Terms:
    suits = game.deal.suits
    ample = timedelta(minutes=2 * game.result.time_ms // 60_000)
    limit = min(max(DEFAULT_TIME_LIMITS[suits], ample), _LONGEST)
    return Terms(
        suits=suits, time_limit=limit, fair_undo=game.fair_undo, hints=game.hints, goal=game.goal
    )
