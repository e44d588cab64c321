"""The analysis of one position: its few best plans, and the chance of winning after each."""

import random
from collections import Counter
from collections.abc import Set
from functools import cache, cached_property
from itertools import takewhile
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.board import COLUMN_COUNT, Board, CardId
from game.mind.compiling import Cards, Record
from game.mind.endings import is_dead_end
from game.mind.levels import Level
from game.mind.network import EAGERNESS, trained_network
from game.mind.plans import Plan
from game.mind.search.best_first import NO_PROGRESS, pack, search, set_root
from game.mind.search.evaluation import win_chance
from game.mind.search.lookahead import mean_chance, playout_gain
from game.mind.search.workspace import blank_workspace
from game.mind.tables import (
    Step,
    Table,
    face,
    see,
    suit_count,
    turns_a_card,
    unordered,
    unseen_faces,
)

_CONSIDERED = 3000  # the best lines, from which the contenders are taken
# In log-odds. The best lines are much alike, so one is put back by this much for each better one
# that turns the same card, or that also deals.
_SAME_KIND = 0.03
_MOST_TRIED = 200  # of those, since several can come to the same ending
_MARGIN = 0.6  # in log-odds: a line this far behind the best is no contender
_FINAL_MARGIN = 0.12  # and one this far behind is no finalist
_DOUBT = (2.5, 1.5, 1.2, 1, 1, 1)  # by deals left: margins are wider where estimates are rougher
_FINAL_LINES = 280  # searched after each new card, for a finalist
_ENDGAME_LINES = 1000  # in their place with no stock left, when a short search misses many wins
_PLAYOUT_ROUNDS = ((5, 0.1), (3, 0.05), (2, 0.03))  # the most finalists in each, and their margin
_PLAYOUTS_FOR_HALF = 50  # the number of playouts whose gain counts for half
_DECIDED = 4.5  # in log-odds: beyond this, too little is at stake for playouts
_VALUE_WEIGHT = 0.2  # of a contender's own value, against what the lookahead finds
_MOST_LOG_ODDS = 7.0  # beyond this the network tells nothing apart


class _Contender(NamedTuple):
    plan: Plan
    ending: Table
    value: float


def log_odds(chance: float) -> float:
    if not 0 < chance < 1:
        return _MOST_LOG_ODDS if chance > 0 else -_MOST_LOG_ODDS
    return max(-_MOST_LOG_ODDS, min(log(chance / (1 - chance)), _MOST_LOG_ODDS))


class PositionAnalysis:
    """Reads no hidden card's face, except those that the player has `seen` and then undone.

    The level's noise comes from `rng`, or without it, from the table.
    """

    def __init__(
        self,
        board: Board,
        level: Level,
        seen: Set[CardId] = frozenset(),
        rng: random.Random | None = None,
    ) -> None:
        self.table = see(board)
        self._board, self._seen, self._lookahead = board, seen, level.lookahead
        self._suits, self._network = suit_count(board), trained_network()[0]
        self._unseen = np.frombuffer(bytearray(unseen_faces(board)), np.uint8)
        self._chances: dict[tuple[Table, bool, int], float] = {}

        # The next search overwrites the workspace, so all that is needed of it is read here.
        work = blank_workspace(self._suits)
        set_root(work, self._network, pack(self.table), self._unseen, board.deals_left)
        search(work, self._network, level.lines)
        lines = np.flatnonzero(work["value"][: work["line_count"]] > NO_PROGRESS)
        self._values = work["value"][lines] - level.move_cost * work["moves"][lines]
        if board.stock:
            self._values += EAGERNESS * work["turns"][lines]
        if level.noise:
            errors = (rng or random.Random(b"/".join(self.table))).randbytes(len(lines))
            self._values += np.frombuffer(errors, np.uint8) * (level.noise / 255)
        self._candidates = best = self._best_of(work, lines) if not board.won else []
        margin = _MARGIN * _DOUBT[board.deals_left]
        self._contenders = [one for one in best if one.value > best[0].value - margin]
        self._potential = float(work["potential"][0])
        # If the search ran out before it found progress, one from a tidier table may see further.
        self._tidying = None
        if not self._contenders and work["line_count"] >= level.lines:
            tidiest = int(work["mess"][: work["line_count"]].argmin())
            self._tidying = self._plan_to(work, tidiest) if tidiest else None

    def plan(self) -> Plan | None:
        """None if the game is won, or if there is no way on."""
        return self._best.plan if self._contenders else self._tidying

    def best_plans(self, count: int) -> list[tuple[Plan, float]]:
        """The `plan`, then the best others with distinct endings, each with its chance.

        There are no more than the level has contenders. The `plan` is chosen on more than its
        chance, so the second plan's chance can be slightly higher.
        """
        if not self._contenders:
            return [(self._tidying, self.estimate())][:count] if self._tidying else []
        others = [one for one in self._candidates if one is not self._best]
        lines = self._lookahead.lines // len(self._contenders)
        others.sort(key=lambda one: -self._mean_chance(one.ending, one.plan.deals, lines))
        first, *rest = (
            (one.plan, self.chance_after(one.ending, deals=one.plan.deals))
            for one in (self._best, *others[: count - 1])
        )
        return [first, *sorted(rest, key=lambda pair: -pair[1])][:count]

    def estimate(self) -> float:
        """The chance of winning with the `plan`."""
        if self._contenders:
            return self.chance_after(self._best.ending, deals=self._best.plan.deals)
        if self._tidying is None or self._is_dead(self.table):
            return float(self._board.won)
        return win_chance(self._potential)

    def sees_progress(self) -> bool:
        """Whether the `plan` turns a card, deals or completes a run, rather than only tidying."""
        return bool(self._contenders)

    def sample_of_values(self) -> list[float]:
        """The values of up to 100 lines, spread from the best to the worst."""
        return list(map(float, np.sort(self._values)[:: -1 - len(self._values) // 100]))

    def chance_after(self, ending: Table, *, deals: bool) -> float:
        """The chance of winning after a line, on average over the cards that might come next."""
        return 0.0 if self._is_dead(ending) else self._mean_chance(ending, deals)

    def _is_dead(self, table: Table) -> bool:
        """Idle moves can outlast the search, which then sees a chance where there is none."""
        shows_a_card = self._board.stock or any(map(turns_a_card, table))
        return not shows_a_card and any(table) and is_dead_end(table)

    def _best_of(self, work: Record, lines: NDArray[np.intp]) -> list[_Contender]:
        found: dict[Table, _Contender] = {}
        for index in self._varied(work, lines):
            plan = self._plan_to(work, lines[index])
            ending = plan.ending(self.table)
            found.setdefault(
                unordered(ending), _Contender(plan, ending, float(self._values[index]))
            )
            if len(found) == self._lookahead.contenders:
                break
        return list(found.values())

    def _varied(self, work: Record, lines: NDArray[np.intp]) -> NDArray[np.intp]:
        """Indexes of the best `lines`, best first, but with those like a better one put back."""
        ranked = np.argsort(-self._values, kind="stable")[:_CONSIDERED]
        if self._lookahead.contenders == 1:
            return ranked[:1]
        best = lines[ranked]
        kinds = np.where(work["turns"][best], work["step"][best, 0], COLUMN_COUNT)
        merits = self._values[ranked] - _SAME_KIND * _earlier_equals(kinds)
        varied: NDArray[np.intp] = ranked[np.argsort(-merits, kind="stable")[:_MOST_TRIED]]
        return varied

    def _plan_to(self, work: Record, line: int) -> Plan:
        steps: list[Step] = []
        while line:
            steps.append(tuple(work["step"][line].tolist()))
            line = work["parent"][line]
        return Plan.from_search(self.table, steps[::-1], stock_left=bool(self._board.stock))

    @cached_property
    def _best(self) -> _Contender:
        leaders = self._leaders(self._contenders, self._lookahead.lines // len(self._contenders))
        finalists = leaders[: self._lookahead.finalists]
        finalists = self._leaders(finalists)
        return self._played_out(finalists) if self._lookahead.playouts else finalists[0]

    def _leaders(self, contenders: list[_Contender], lines: int | None = None) -> list[_Contender]:
        """The best once each new card has been tried, and then those close behind it."""
        if len(contenders) == 1:
            return contenders
        return self._close({one: self._merit(one, lines) for one in contenders}, _FINAL_MARGIN)

    def _close(self, chances: dict[_Contender, float], margin: float) -> list[_Contender]:
        """The best, and then those within the margin of it in log-odds."""
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        least = log_odds(chances[ranked[0]]) - margin * _DOUBT[self._board.deals_left]
        return [one for one in ranked if log_odds(chances[one]) > least]

    def _merit(self, contender: _Contender, lines: int | None = None) -> float:
        ahead = self._mean_chance(contender.ending, contender.plan.deals, lines)
        return ahead + _VALUE_WEIGHT * (win_chance(contender.value) - ahead)

    def _played_out(self, finalists: list[_Contender]) -> _Contender:
        """The best once each has been played on, with the same guesses at the hidden cards."""
        if len(finalists) == 1:
            return finalists[0]
        board, gains = self._board, dict.fromkeys(finalists, 0.0)
        starts = np.cumsum((0, *board.face_down), dtype=np.uint8)
        done, more = 0, self._lookahead.playouts
        merits = {one: self._merit(one) for one in finalists}
        for most, margin in _PLAYOUT_ROUNDS:
            finalists = self._close(merits, margin)[:most]
            if len(finalists) == 1 or abs(log_odds(merits[finalists[0]])) > _DECIDED:
                break
            work, layouts = blank_workspace(self._suits), self._layouts(done, more)
            done, more, merits = done + more, 2 * more, {}
            for one in finalists:
                gains[one] += playout_gain(
                    work,
                    self._network,
                    pack(one.ending),
                    one.plan.deals,
                    layouts,
                    starts,
                    board.deals_left,
                )
                merits[one] = self._merit(one) + gains[one] / (done + _PLAYOUTS_FOR_HALF)
        return max(merits, key=merits.__getitem__)

    def _layouts(self, first: int, count: int) -> Cards:
        """Guesses at the face-down cards, column by column, and then at the stock."""
        board = self._board
        hidden = zip(board.columns, board.face_down, strict=True)
        cards = [*(card for column, count in hidden for card in column[:count]), *board.stock]
        faces = np.array([face(board.deck[card]) for card in cards], np.uint8)
        unknown = np.array([card not in self._seen for card in cards], np.bool_)
        layouts = np.tile(faces, (count, 1))
        if unknown.any():
            shuffles = _even_shuffles(int(unknown.sum()), first + count)[first : first + count]
            layouts[:, unknown] = np.sort(faces[unknown])[shuffles]
        return layouts

    def _mean_chance(self, ending: Table, deals: bool, lines: int | None = None) -> float:
        """Without `lines`, it searches as many as a finalist gets."""
        if lines is None:
            lines = _FINAL_LINES if self._board.deals_left > deals else _ENDGAME_LINES
        key = unordered(ending), deals, lines
        if key not in self._chances:
            work, guesses = blank_workspace(self._suits), self._guesses(ending, deals=deals)
            self._chances[key] = mean_chance(
                work, self._network, pack(ending), deals, guesses, self._board.deals_left, lines
            )
        return self._chances[key]

    def _guesses(self, ending: Table, *, deals: bool) -> Cards:
        """Orders in which the unseen cards might come. Those known to come next are first."""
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
            shuffles = _even_shuffles(len(unknown), self._lookahead.rows_guessed if deals else 1)
            orders = np.array(unknown, np.uint8)[shuffles]
        rows = np.tile(np.array(known, np.uint8), (len(orders), 1))
        return np.hstack((rows[:, : len(first)], orders, rows[:, len(first) :]))


def _earlier_equals(keys: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each key, how many before it are the same."""
    order = np.argsort(keys, kind="stable")
    counts = np.empty_like(order)
    counts[order] = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return counts


@cache
def _even_shuffles(cards: int, at_least: int) -> Cards:
    """Each card is in each place equally often. They never vary, so that luck favours no line."""
    shuffler, places = np.random.RandomState(0), np.arange(cards)
    rotations = (places + places[:, None]) % cards
    shuffles = [shuffler.permutation(cards)[rotations] for _ in range(0, at_least, cards)]
    return np.vstack(shuffles).astype(np.uint8)
