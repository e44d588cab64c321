"""The rules of the tables: what one more game does to its player's rows and totals."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from game.engine.scoring import SCORING_VERSION
from game.leaderboards.derive.facts import GameFacts, moment_of
from game.leaderboards.models import Tally
from game.leaderboards.tables import (
    Games,
    Leaderboard,
    Metric,
    Period,
    daily_table,
    paused_times,
    practice_table,
    ranked_table,
)
from game.leaderboards.win_rates import GAMES_COUNTED, LISTED_FROM, WinRate
from game.play.models import Result
from game.play.presenting import instant

# On a daily table, those who did not win come after any time, by the runs that they removed.
_NOT_WON = 10**12


class Best(NamedTuple):
    """A `Standing` without its player and table."""

    value: int
    reached: int
    game: int
    run: int
    expires: date | None


@dataclass
class Scorecard:
    """One player's totals and rows. Games are added in the order in which they ended."""

    tally: Tally
    today: date
    bests: dict[str, Best] = field(default_factory=dict)

    def comes_next(self, fact: GameFacts) -> bool:
        return moment_of(fact) > (self.tally.last_ended, self.tally.last_game)

    def add(self, fact: GameFacts) -> None:
        self.tally.last_ended, self.tally.last_game = moment_of(fact)
        # Asking for the seed makes a ranked game a loss, however it then ends.
        if fact.rules.tables == "usual" and fact.began_ranked and not _is_held_win(fact):
            self._count_ranked(fact)
            if fact.rules.strict:
                self._count_strict(fact)
        for table, value in _entries(fact, self.today):
            self._keep_if_better(fact, table, value, 0)
        for table, extends in _streaks(fact, self.today):
            self._count_streak(fact, table, extends)

    def _keep_if_better(self, fact: GameFacts, table: Leaderboard, value: int, run: int) -> None:
        best = self.bests.get(table.key)
        if best is None or value < best.value:
            self._keep(fact, table, value, run)

    def _keep(self, fact: GameFacts, table: Leaderboard, value: int, run: int) -> None:
        self.bests[table.key] = Best(value, instant(fact.ended_at), fact.game, run, table.expires)

    def _count_streak(self, fact: GameFacts, table: Leaderboard, extends: bool) -> None:
        best = self.bests.get(table.key)
        run = (best.run if best else 0) + 1 if extends else 0
        if best and best.run != run:
            self.bests[table.key] = best._replace(run=run)
        if run:
            self._keep_if_better(fact, table, -run, run)

    def _count_ranked(self, fact: GameFacts) -> None:
        tally, suits = self.tally, str(fact.suits)
        tally.played[suits] = tally.played.get(suits, 0) + 1
        tally.won[suits] = tally.won.get(suits, 0) + (fact.won and fact.ranked)

    def _count_strict(self, fact: GameFacts) -> None:
        wins = self.tally.strict_wins.setdefault(str(fact.suits), [])
        wins.append(int(fact.rules.counts_as_won(won=fact.won, ranked=fact.ranked)))
        del wins[:-GAMES_COUNTED]
        if len(wins) >= LISTED_FROM:
            for table in _rates(fact, self.today):
                self._keep(fact, table, WinRate(sum(wins), len(wins)).value, 0)


def keys_touched(fact: GameFacts, today: date) -> set[str]:
    """The tables whose rows must be loaded into a scorecard before this game is added."""
    tables = [table for table, _ in (*_entries(fact, today), *_streaks(fact, today))]
    return {table.key for table in (*tables, *_rates(fact, today))}


def daily_value(result: GameFacts | Result) -> int:
    """A result's value on a daily's table, where lower is better."""
    return result.time_ms if result.won else _NOT_WON - result.runs


def _entries(fact: GameFacts, today: date) -> Iterator[tuple[Leaderboard, int]]:
    """The tables on which the game may be its player's best, with its value on each."""
    if fact.held:
        return
    cleanliness = (False,) if fact.assisted else (False, True)
    if fact.rules.tables == "daily":
        for clean in cleanliness if fact.began_ranked else ():
            yield daily_table(fact.deal, clean).among(bots=fact.by_bot), daily_value(fact)
    elif fact.won:
        if fact.paused and fact.ranked:
            yield paused_times(fact.suits), fact.time_ms
        for metric, value in _values(fact):
            if fact.ranked:
                for games in _kinds(fact):
                    if games is Games.ALL or not fact.assisted:
                        yield from ((table, value) for table in _ranked(fact, metric, games, today))
            else:
                for clean in cleanliness:
                    yield practice_table(fact.deal, metric, clean).among(bots=fact.by_bot), value


def _is_held_win(fact: GameFacts) -> bool:
    """A held loss still counts, or playing too fast would be a way to save a streak."""
    return fact.held and fact.won


def _values(fact: GameFacts) -> Iterator[tuple[Metric, int]]:
    if not fact.paused:
        yield Metric.TIME, fact.time_ms
    if fact.scoring_version == SCORING_VERSION:
        yield Metric.SCORE, -fact.score
    yield Metric.MOVES, fact.moves


def _streaks(fact: GameFacts, today: date) -> Iterator[tuple[Leaderboard, bool]]:
    """The streaks that the game extends or ends."""
    if fact.rules.streaks and fact.began_ranked and not _is_held_win(fact):
        for games in _kinds(fact):
            extends = fact.won and fact.ranked and (games is Games.ALL or not fact.assisted)
            yield from ((table, extends) for table in _ranked(fact, Metric.STREAK, games, today))


def _rates(fact: GameFacts, today: date) -> Iterator[Leaderboard]:
    if fact.rules.strict:
        yield from _ranked(fact, Metric.RATE, Games.STRICT, today)


def _kinds(fact: GameFacts) -> tuple[Games, ...]:
    """The kinds of ranked table that the game can affect. A game with help ends a clean streak."""
    return tuple(Games) if fact.rules.strict else (Games.ALL, Games.CLEAN)


def _ranked(fact: GameFacts, metric: Metric, games: Games, today: date) -> Iterator[Leaderboard]:
    day = fact.ended_at.date()
    for period in (Period.ALL, Period.WEEK, Period.TODAY):
        table = ranked_table(fact.suits, metric, period, games, today)
        if table.covers(day):
            yield table.among(bots=fact.by_bot)
