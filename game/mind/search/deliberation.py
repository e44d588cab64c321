"""The expert's thinking about one position: its few best plans, and the chance that each leaves."""

from collections import Counter
from collections.abc import Set
from functools import cached_property
from itertools import takewhile
from math import log
from typing import NamedTuple

import numpy as np

from game.engine.board import COLUMN_COUNT, Board, CardId
from game.mind.endings import is_dead_end
from game.mind.network import trained_network
from game.mind.plans import Plan
from game.mind.search.best_first import lay_out, search, tidiest
from game.mind.search.lookahead import foresee
from game.mind.search.workspace import new_desk
from game.mind.small_bots.lines import Cards
from game.mind.small_bots.network import HOPELESS, chance
from game.mind.tables import (
    Step,
    Table,
    face,
    likeness,
    see,
    suit_count,
    turns_a_card,
    unseen_faces,
)

_CONTENDERS = 14
_OF_A_KIND = 7  # that turn the same card, or that deal
_MARGIN = 0.6  # in log-odds: a line this far behind the best is no contender
_CONSIDERED = 200
_FINAL_MARGIN = 0.12
_LINES_AFTER = 280  # searched after each new card, for a finalist
_FIRST_OPINION = 0.2  # the weight that is left to what the network thought before
_LIMIT = 7.0  # beyond these log-odds the network tells nothing apart


class Foresight(NamedTuple):
    """How much trouble is taken over the cards that might come next."""

    glances: int  # lines searched after each new card, shared between the contenders
    finalists: int
    rows_guessed: int  # at least


THOROUGH, HASTY = Foresight(560, 3, 100), Foresight(140, 1, 1)


class Option(NamedTuple):
    plan: Plan
    ending: Table
    first_opinion: float  # in log-odds


def log_odds(chance: float) -> float:
    if not 0 < chance < 1:
        return _LIMIT if chance > 0 else -_LIMIT
    return max(-_LIMIT, min(log(chance / (1 - chance)), _LIMIT))


def pack(table: Table) -> Cards:
    return np.frombuffer(bytearray(b"\0".join((*table, b""))), np.uint8)


class Deliberation:
    """It reads no hidden card's face, unless the player has `seen` it and then undone."""

    def __init__(
        self,
        board: Board,
        lines: int,
        seen: Set[CardId] = frozenset(),
        foresight: Foresight = THOROUGH,
    ) -> None:
        self.table = see(board)
        self._board, self._seen, self._foresight = board, seen, foresight
        self._unseen = np.frombuffer(bytearray(unseen_faces(board)), np.uint8)
        self._desk, self._network = new_desk(suit_count(board)), trained_network()[0]
        self._chances: dict[tuple[Table, bool, int], float] = {}

        desk = self._desk
        lay_out(desk, self._network, pack(self.table), self._unseen, board.deals_left)
        search(desk, self._network, lines)
        worth = desk["worth"][: desk["line_count"]]
        self._worths = np.sort(worth[worth > HOPELESS])[::-1]
        self._options = [] if board.won else self._contenders()
        self._cut_short = desk["line_count"] >= lines
        self._promise = float(desk["promise"][0])
        self._tidying = self._plan_to(tidiest(desk))

    def plan(self) -> Plan | None:
        """None if the game is won, or if there is no way on."""
        if self._options:
            return self._best.plan
        return self._tidying if self._cut_short and self._tidying.steps else None

    def estimate(self) -> float:
        """The chance of winning with the `plan`."""
        if self._options:
            return self.chance_after(self._best.ending, deals=self._best.plan.deals)
        if self.plan() is None or self._is_dead(self.table):
            return float(self._board.won)
        return chance(self._promise)

    def sees_progress(self) -> bool:
        """Whether the `plan` turns a card, deals or completes a run, rather than only tidying."""
        return bool(self._options)

    def sample_of_worths(self) -> list[float]:
        """The network's first opinion of lines from the best to the worst, in log-odds."""
        return list(map(float, self._worths[:: 1 + len(self._worths) // 100]))

    @cached_property
    def _best(self) -> Option:
        leading = self._leading(self._options, self._foresight.glances // len(self._options))
        return self._leading(leading[: self._foresight.finalists], _LINES_AFTER)[0]

    def _leading(self, options: list[Option], lines: int) -> list[Option]:
        """The best when each new card is tried, and then those close behind it."""
        if len(options) == 1:
            return options

        def merit(option: Option) -> float:
            foreseen = self._foreseen(option.ending, option.plan.deals, lines)
            return log_odds(foreseen + _FIRST_OPINION * (chance(option.first_opinion) - foreseen))

        ranked = sorted(options, key=merit, reverse=True)
        return [option for option in ranked if merit(option) > merit(ranked[0]) - _FINAL_MARGIN]

    def chance_after(self, ending: Table, *, deals: bool) -> float:
        """Of winning, on average over the cards that might come once a line has ended so."""
        return 0.0 if self._is_dead(ending) else self._foreseen(ending, deals, _LINES_AFTER)

    def _is_dead(self, table: Table) -> bool:
        """Idle moves can outlast the search, which then sees a chance where there is none."""
        shows_a_card = self._board.stock or any(map(turns_a_card, table))
        return not shows_a_card and any(table) and is_dead_end(table)

    def _foreseen(self, ending: Table, deals: bool, lines: int) -> float:
        key = likeness(ending), deals, lines
        if key not in self._chances:
            guesses, deals_left = self._guesses(ending, deals=deals), self._board.deals_left
            self._chances[key] = foresee(
                self._desk, self._network, pack(ending), deals, guesses, deals_left, lines
            )
        return self._chances[key]

    def _contenders(self) -> list[Option]:
        desk = self._desk
        worth = desk["worth"][: desk["line_count"]]
        ranked = np.argsort(-worth, kind="stable")[:_CONSIDERED]
        options: dict[Table, Option] = {}
        kinds: Counter[int | None] = Counter()
        for line in ranked[worth[ranked] > max(worth.max() - _MARGIN, HOPELESS)]:
            kind = desk["step"][line, 0] if desk["turns"][line] else None
            if kinds[kind] < _OF_A_KIND and len(options) < _CONTENDERS:
                plan = self._plan_to(line)
                if likeness(ending := plan.ending(self.table)) not in options:
                    options[likeness(ending)] = Option(plan, ending, float(worth[line]))
                    kinds[kind] += 1
        return list(options.values())

    def _plan_to(self, line: int) -> Plan:
        path: list[Step] = []
        while line:
            path.append(tuple(self._desk["step"][line].tolist()))
            line = self._desk["parent"][line]
        return Plan.of_transfers(self.table, path[::-1], stock_left=bool(self._board.stock))

    def _guesses(self, ending: Table, *, deals: bool) -> Cards:
        """Orders in which the unseen cards might come: first those known to come next."""
        board = self._board
        turning = [
            column[len(left) - 1]
            for column, left in zip(board.columns, ending, strict=True)
            if turns_a_card(left)
        ]
        coming = board.stock[:COLUMN_COUNT] if deals else turning
        first = list(takewhile(self._seen.__contains__, coming))
        later = sorted(self._seen - board.face_up() - {*first})
        known = [face(board.deck[card]) for card in (*first, *later)]
        unknown = list((Counter(self._unseen.tolist()) - Counter(known)).elements())
        if len(first) == len(coming):
            orders = np.array([unknown], np.uint8)
        else:
            orders = _even_shuffles(unknown, self._foresight.rows_guessed if deals else 1)
        rows = np.tile(np.array(known, np.uint8), (len(orders), 1))
        return np.hstack((rows[:, : len(first)], orders, rows[:, len(first) :]))


def _even_shuffles(faces: list[int], least: int) -> Cards:
    """Each card is in each place equally often. Always the same, so that luck favours no line."""
    shuffler, places = np.random.RandomState(0), np.arange(len(faces))
    turns = (places + places[:, None]) % len(faces)
    shuffles = [shuffler.permutation(faces)[turns] for _ in range(0, least, len(faces))]
    return np.vstack(shuffles).astype(np.uint8)
