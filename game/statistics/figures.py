"""Which games count in a player's statistics, and what they add up to."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q

from game.accounts.models import User
from game.engine.cards import RUNS_TO_WIN, SUIT_COUNTS
from game.leaderboards.derive.facts import SETTLED
from game.leaderboards.profiles import Record, races_in
from game.leaderboards.tables import Metric
from game.play import modes
from game.play.models import FROM_THE_START, Game

# The kinds of games that the page can be narrowed to, and the `ranked` of their results.
KINDS = {"all": (True, False), "ranked": (True,), "practice": (False,)}


class Played(NamedTuple):
    game: int
    mode: str
    suits: int
    # From here on, the result's fields of the same names.
    ranked: bool
    won: bool
    assisted: bool
    time_ms: int  # 0 if it was played elsewhere, and nobody timed it
    moves: int


def whole_games(player: User) -> list[Played]:
    """Those played from a deal's opening for all eight runs, oldest first."""
    games = player.games.filter(
        SETTLED,
        FROM_THE_START,
        goal=RUNS_TO_WIN,
        result__voided=False,
        result__moves__gt=0,
    )
    columns = ("pk", "mode", "deal__suits", *(f"result__{name}" for name in Played._fields[3:]))
    return list(map(Played._make, games.order_by("started_at", "pk").values_list(*columns)))


def records_of(player: User, games: Sequence[Played], among: Q) -> list[Record]:
    """One for each number of suits. `among` selects the seats of the races to count."""
    by_suits = {suits: [game for game in games if game.suits == suits] for suits in SUIT_COUNTS}
    bests = {suits: _bests(played) for suits, played in by_suits.items()}
    keys = [pk for best in bests.values() for pk in best.values()]
    stored = Game.objects.select_related("result").in_bulk(keys)
    raced = races_in(player.seats.filter(among))
    return [
        Record(
            suits,
            len(played),
            sum(game.won for game in played),
            *raced.get(suits, (0, 0)),
            {metric: stored[pk] for metric, pk in bests[suits].items()},
            *streaks(played),
        )
        for suits, played in by_suits.items()
    ]


def streaks(games: Sequence[Played]) -> tuple[int, int]:
    """The current one, and the longest. A race is in neither, since a rival can cut it short."""
    races = modes.where(in_race=True)
    current = longest = 0
    for game in games:
        if game.mode not in races:
            current = current + 1 if game.won else 0
            longest = max(longest, current)
    return current, longest


def _bests(games: Sequence[Played]) -> dict[str, int]:
    """The earliest game to hold each."""
    wins = [game for game in games if game.won]
    contests = {
        Metric.TIME: ([game for game in wins if game.time_ms], "time_ms"),
        Metric.MOVES: (wins, "moves"),
    }
    return {
        metric: min(entrants, key=attrgetter(measure)).game
        for metric, (entrants, measure) in contests.items()
        if entrants
    }
