"""A player's totals, best games and ratings, for their profile."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet

from game.accounts.models import User
from game.dailies.history import history_of
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.internals.prepared import prepared
from game.leaderboards.derive import race_counts, ratings
from game.leaderboards.models import Standing, Tally
from game.leaderboards.tables import (
    WIN_METRICS,
    Games,
    Metric,
    Period,
    paused_times,
    ranked_table,
    utc_today,
)
from game.leaderboards.win_rates import WinRate
from game.percentages import whole_percent
from game.play.models import Game

CHARTED_RACES = 100
_PAUSED = "paused"


class Rating(NamedTuple):
    value: int
    provisional: bool
    races: int
    history: list[tuple[int, int]]  # when, and the rating then, from before the first race shown


@dataclass(frozen=True)
class Record:
    """A player's games with one number of suits."""

    suits: int
    played: int
    won: int  # by clearing the table
    races: int
    races_won: int  # by coming first, whether or not the table was cleared
    bests: dict[str, Game]  # by metric
    streak: int
    best_streak: int
    rating: Rating | None = None
    strict_rate: WinRate | None = None

    @property
    def win_percent(self) -> int | None:
        return whole_percent(self.won, self.played) if self.played else None

    @property
    def is_empty(self) -> bool:
        return not (self.played or self.races or self.rating or self.bests)


@dataclass(frozen=True)
class Profile:
    records: list[Record]
    daily_streak: int
    best_daily_streak: int


@prepared
def _tallies(player: int) -> QuerySet[Tally]:
    return Tally.objects.filter(player=player)


def profile_of(player: User) -> Profile:
    dailies = history_of(player)
    return Profile(ranked_records(player), dailies.streak, dailies.best_streak)


def ranked_records(player: User) -> list[Record]:
    today, tally = utc_today(), next(iter(_tallies(player.pk)), None) or Tally()
    keys = {suits: _table_keys(player, suits, today) for suits in SUIT_COUNTS}
    wanted = [key for of_suits in keys.values() for key in of_suits.values()]
    rows = {row.table: row for row in _standings(player.pk, wanted)}
    raced = race_counts.ranked_races([player.pk])[player.pk] if tally.races is None else tally.races

    def record(suits: SuitCount) -> Record:
        own = {name: rows[key] for name, key in keys[suits].items() if key in rows}
        bests: dict[str, Game] = {by: own[by].game for by in WIN_METRICS if by in own}
        if times := [own[name] for name in (Metric.TIME, _PAUSED) if name in own]:
            bests[Metric.TIME] = min(times, key=lambda row: row.value).game
        streak = own.get(Metric.STREAK)
        races, races_won = raced.get(str(suits), (0, 0))
        return Record(
            suits=suits,
            played=tally.played.get(str(suits), 0),
            won=tally.won.get(str(suits), 0),
            races=races,
            races_won=races_won,
            bests=bests,
            streak=streak.run if streak else 0,
            best_streak=-streak.value if streak else 0,
            rating=rating_of(player, suits),
            strict_rate=WinRate.over(tally.strict_wins.get(str(suits), [])),
        )

    return [record(suits) for suits in SUIT_COUNTS]


def _table_keys(player: User, suits: int, today: date) -> dict[str, str]:
    """The all-time tables that hold the player's bests, by metric."""
    return {_PAUSED: paused_times(suits).key} | {
        by: ranked_table(suits, by, Period.ALL, Games.ALL, today).among(bots=player.is_bot).key
        for by in (*WIN_METRICS, Metric.STREAK)
    }


@prepared
def _standings(player: int, keys: Collection[str]) -> QuerySet[Standing]:
    return Standing.objects.filter(player=player, table__in=keys).select_related("game__result")


def rating_of(player: User, suits: int) -> Rating | None:
    latest = _latest_ratings(player.pk, suits)
    if not latest:
        return None
    (_, _, mu, races, established), (first_ended, first_mu, *_) = latest[0], latest[-1]
    history = [(first_ended, round(first_mu))]
    history += [(ended, round(after)) for ended, _, after, *_ in reversed(latest)]
    return Rating(round(mu), not established, races, history)


@prepared
def _latest_ratings(player: int, suits: int) -> QuerySet[Any]:
    changes = ratings.changes().filter(racer=player, suits=suits).order_by("-ended", "-race")
    return changes.values_list("ended", "mu_before", "mu", "races", "established")[:CHARTED_RACES]
