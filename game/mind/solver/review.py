"""Where a game was lost: the last of its positions from which the solver finds a win.

Undo makes a game a tree. A win from a position is a win from all that led to it, so the last
win is found by bisection: first along the line that the game ended on, then along the branches.
"""

import math
import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from game.engine import rules
from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import Board
from game.mind.solver.search import Win, shorten, solve

# "none": no win was found from here, or from earlier on the way here. "unknown": time ran out.
Verdict: TypeAlias = Literal["win", "none", "unknown"]

_QUICK_WIDTH = 1024
_DEEP_WIDTH = 8192
_SHORTENING_SECONDS = 2.0


class Review(NamedTuple):
    verdicts: list[Verdict]  # for the opening, then after each action
    last_chance: int | None  # the last step with a win, on the line that the game ended on
    line: Win  # from there


class _Tree:
    """Positions are numbered in the order in which they were made."""

    def __init__(self, opening: Board, actions: Sequence[Action]) -> None:
        self.boards = [opening]
        self.parents = [-1]
        self.made_by: dict[int, Move | DealRow] = {}
        self.at_step = [0]
        for action in actions:
            here = self.at_step[-1]
            if isinstance(action, Undo):
                self.at_step.append(self.parents[here])
            else:
                self.made_by[len(self.boards)] = action
                self.at_step.append(len(self.boards))
                self.boards.append(rules.apply(self.boards[here], action))
                self.parents.append(here)

    def way_to(self, position: int) -> list[int]:
        way = []
        while position >= 0:
            way.append(position)
            position = self.parents[position]
        return way[::-1]


class _Findings:
    def __init__(self, tree: _Tree) -> None:
        self._tree = tree
        self.wins: dict[Board, Win] = {board: [] for board in tree.boards if board.won}
        self.failed_at: dict[int, int] = {}  # the widest beam tried on a position

    def add_win(self, board: Board, win: Win) -> None:
        """The player may have followed it for a while, so keep it for each board on its way."""
        self.wins[board] = win
        for played, action in enumerate(win, start=1):
            board = rules.apply(board, action)
            self.wins.setdefault(board, win[played:])

    def win_from(self, position: int) -> Win:
        """It may run through moves that the player made from here and then took back."""
        tree = self._tree
        leads: dict[int, Win] = {position: []}
        for later in range(position, len(tree.boards)):
            if tree.parents[later] in leads:
                leads[later] = [*leads[tree.parents[later]], tree.made_by[later]]
            if later in leads and tree.boards[later] in self.wins:
                return leads[later] + self.wins[tree.boards[later]]
        raise KeyError(position)

    def verdicts(self) -> list[Verdict]:
        parents = self._tree.parents
        verdicts: list[Verdict] = [
            "win" if board in self.wins else "unknown" for board in self._tree.boards
        ]
        for position in range(len(parents) - 1, 0, -1):
            if verdicts[position] == "win":
                verdicts[parents[position]] = "win"
        for position, parent in enumerate(parents):
            after_none = position > 0 and verdicts[parent] == "none"
            if verdicts[position] != "win" and (after_none or position in self.failed_at):
                verdicts[position] = "none"
        return verdicts


def review(
    opening: Board,
    actions: Sequence[Action],
    seconds: float,
    report: Callable[[float], None] = lambda share: None,
    known_win: Win | None = None,
) -> Review:
    """`report` is given the progress, from 0 to 1. `known_win` is from the opening."""
    deadline = time.monotonic() + seconds - _SHORTENING_SECONDS
    tree = _Tree(opening, actions)
    findings = _Findings(tree)
    if known_win:
        findings.add_win(opening, known_win)
    main_line = tree.way_to(tree.at_step[-1])
    searches, expected = 0, math.log2(len(tree.boards)) + 1
    while (left := deadline - time.monotonic()) > 0:
        if (wanted := _next_search(tree, main_line, findings)) is None:
            break
        position, width = wanted
        if (win := solve(tree.boards[position], left, width)) is not None:
            findings.add_win(tree.boards[position], win)
        elif time.monotonic() < deadline:  # a search that was cut short shows nothing
            findings.failed_at[position] = width
        searches += 1
        report(1 - math.exp(-1.5 * searches / expected))

    verdicts = findings.verdicts()
    timeline = [verdicts[position] for position in tree.at_step]
    last = max((position for position in main_line if verdicts[position] == "win"), default=None)
    if last is None:
        return Review(timeline, None, [])
    step = max(step for step, position in enumerate(tree.at_step) if position == last)
    line = shorten(tree.boards[last], findings.win_from(last), _SHORTENING_SECONDS)
    return Review(timeline, step, line)


def _next_search(tree: _Tree, main_line: list[int], findings: _Findings) -> tuple[int, int] | None:
    """The position and the widest beam for it, or None if all is settled."""
    verdicts = findings.verdicts()

    def middle_of_unknown(way: list[int]) -> tuple[int, int] | None:
        unknown = [position for position in way if verdicts[position] == "unknown"]
        return (unknown[len(unknown) // 2], _QUICK_WIDTH) if unknown else None

    if wanted := middle_of_unknown(main_line):
        return wanted
    # A move is about to be blamed, so look harder at the position that it left.
    first_lost = next((position for position in main_line if verdicts[position] == "none"), None)
    if first_lost is not None and findings.failed_at[first_lost] < _DEEP_WIDTH:
        return first_lost, _DEEP_WIDTH
    unknown = [position for position, verdict in enumerate(verdicts) if verdict == "unknown"]
    return middle_of_unknown(tree.way_to(unknown[-1])) if unknown else None
