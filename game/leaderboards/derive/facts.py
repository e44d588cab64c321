"""What the tables need to know of a finished game."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from game.play import modes
from game.play.models import Game
from game.play.presenting import instant

# The games whose results are public. A racer's is hidden until the whole race has ended.
SETTLED = Q(ended_at__isnull=False) & (
    Q(mode__in=modes.where(in_race=False)) | Q(seat__race__ended_at__isnull=False)
)


class GameFacts(NamedTuple):
    player: int
    ended_at: datetime
    game: int
    started_at: datetime
    mode: str
    deal: int
    suits: int
    began_ranked: bool
    by_bot: bool
    # From here on, the result's fields of the same names.
    ranked: bool
    won: bool
    assisted: bool
    paused: bool
    time_ms: int
    moves: int
    score: int
    scoring_version: int
    runs: int
    held: bool

    @property
    def rules(self) -> modes.Rules:
        return modes.RULES[self.mode]


_OF_GAME = (
    "player",
    "ended_at",
    "pk",
    "started_at",
    "mode",
    "deal",
    "deal__suits",
    "ranked",
    "player__is_bot",
)
_OF_RESULT = [f"result__{name}" for name in GameFacts._fields[len(_OF_GAME) :]]


def facts_of(games: QuerySet[Game]) -> list[GameFacts]:
    """The games that count for a table or a total, by player and then in order of ending."""
    counted = games.filter(
        SETTLED,
        Q(ranked=True) | Q(result__won=True),
        ~Q(mode__in=modes.where(tables=None)),
        player__isnull=False,
        position__isnull=True,
        result__voided=False,
        result__moves__gt=0,
    )
    rows = counted.values_list(*_OF_GAME, *_OF_RESULT)
    return sorted(map(GameFacts._make, rows), key=lambda fact: (fact.player, *moment_of(fact)))


def moment_of(fact: GameFacts) -> tuple[int, int]:
    """A game's sort key in its player's history."""
    return instant(fact.ended_at), fact.game
