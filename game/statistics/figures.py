"""Which games count in a player's statistics, and what they add up to."""

from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from game.accounts.models import User
from game.engine.cards import RUNS_TO_WIN, SUIT_COUNTS
from game.internals.prepared import prepared
from game.leaderboards.derive.facts import SETTLED
from game.leaderboards.derive.race_counts import counts_of
from game.leaderboards.history import EVERY_GAME, Selection
from game.leaderboards.profiles import Record, rating_of
from game.leaderboards.tables import Metric
from game.leaderboards.win_rates import WinRate
from game.play import modes
from game.play.models import FROM_THE_START, Game
from game.races.models import Seat

# The kinds of games that the page can be narrowed to.
KINDS = {
    "all": EVERY_GAME,
    "strict": Selection(modes=modes.where(strict=True)),
    "ranked": Selection(ranked=[True]),
    "practice": Selection(ranked=[False]),
}


class Played(NamedTuple):
    game: str  # its id
    mode: str
    suits: int
    # From here on, the result's fields of the same names.
    ranked: bool
    won: bool
    assisted: bool
    time_ms: int  # 0 if it was played elsewhere, and nobody timed it
    moves: int

    @property
    def strict(self) -> bool:
        return modes.RULES[self.mode].strict


def whole_games(player: User) -> list[Played]:
    """The games played from a deal's opening for all eight runs, in order of ending."""
    return [_as_counted(Played._make(row)) for row in _whole_games(player.pk)]


def _as_counted(game: Played) -> Played:
    won = modes.RULES[game.mode].counts_as_won(won=game.won, ranked=game.ranked)
    return game if won == game.won else game._replace(won=won)


def count_kinds(games: Sequence[Played]) -> int:
    return len({(game.ranked, game.strict) for game in games})


def selected(games: Sequence[Played], only: Selection) -> list[Played]:
    return [game for game in games if only.admits(game.ranked, game.mode)]


@prepared
def _whole_games(player: int) -> QuerySet[Game, Any]:
    games = Game.objects.filter(
        SETTLED,
        FROM_THE_START,
        player=player,
        goal=RUNS_TO_WIN,
        result__voided=False,
        result__moves__gt=0,
    )
    columns = (
        "public_id",
        "mode",
        "deal__suits",
        *(f"result__{name}" for name in Played._fields[3:]),
    )
    return games.order_by("ended_at", "pk").values_list(*columns)


@prepared
def _races(player: int, ranked: Collection[bool], in_modes: Collection[str]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(player=player, game__mode__in=in_modes)
    return counts_of(seats.filter(game__result__ranked__in=ranked))


@prepared
def _with_results(games: Collection[str]) -> QuerySet[Game]:
    return Game.objects.filter(public_id__in=games).select_related("result")


def records_of(player: User, games: Sequence[Played], only: Selection) -> list[Record]:
    """One for each number of suits. The strict win rate is the same for any selection."""
    shown, strict = selected(games, only), selected(games, KINDS["strict"])
    by_suits = {suits: [game for game in shown if game.suits == suits] for suits in SUIT_COUNTS}
    bests = {suits: _bests(played) for suits, played in by_suits.items()}
    keys = [key for best in bests.values() for key in best.values()]
    stored = {game.public_id: game for game in _with_results(keys)}
    raced = {suits: (races, won) for _, suits, races, won in _races(player.pk, *only)}
    return [
        Record(
            suits,
            len(played),
            sum(game.won for game in played),
            *raced.get(suits, (0, 0)),
            {metric: stored[key] for metric, key in bests[suits].items()},
            *streaks(played),
            rating=rating_of(player, suits) if suits in raced and not player.is_guest else None,
            strict_rate=WinRate.over([game.won for game in strict if game.suits == suits]),
        )
        for suits, played in by_suits.items()
    ]


def streaks(games: Sequence[Played]) -> tuple[int, int]:
    """The current winning streak and the longest."""
    lengths = [0, *win_streaks(games).values()]
    return lengths[-1], max(lengths)


def win_streaks(games: Sequence[Played]) -> dict[str, int]:
    """By id, the streak that each game left. Races do not count, since a rival can end one."""
    races = modes.where(in_race=True)
    lengths, length = {}, 0
    for game in games:
        if game.mode not in races:
            lengths[game.game] = length = length + 1 if game.won else 0
    return lengths


def _bests(games: Sequence[Played]) -> dict[str, str]:
    """The id of the fastest win and of the shortest. A tie goes to the earlier game."""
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
