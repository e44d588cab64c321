"""The obvious lines: those of a player who takes the best-looking move without looking ahead."""

from collections.abc import Callable
from typing import TypeAlias

from game.engine.board import Board
from game.mind.puzzles.bounds import bound_for
from game.mind.puzzles.layouts import (
    Layout,
    Step,
    has_turned,
    layout_of,
    pieces,
    successors,
    unordered,
)
from game.mind.puzzles.puzzle import Goal

# From how far the goal looks after a move, and how tidy the move is, to how much it tempts.
_Taste: TypeAlias = Callable[[int, int], tuple[int, int]]

_TASTES: tuple[_Taste, ...] = (
    lambda to_go, tidiness: (-to_go, tidiness),  # digs straight for the goal
    lambda to_go, tidiness: (tidiness, -to_go),  # builds in suit first
)


def greed_solves(board: Board, goal: Goal, moves: int) -> bool:
    """Whether either taste reaches the goal in time, with any choice between equal moves."""
    return any(_solves(layout_of(board), goal, moves, taste) for taste in _TASTES)


def _solves(start: Layout, goal: Goal, moves: int, taste: _Taste) -> bool:
    bound = bound_for(goal, start, b"")
    layouts, seen = {start}, {unordered(start)}
    for left in reversed(range(moves)):
        chosen = set()
        for layout in layouts:
            tempting = {
                unordered(after): taste(bound(after), _tidiness(layout, step, after))
                for step, after in successors(layout)
                if unordered(after) not in seen
            }
            if not all(map(bound, tempting)):
                return True
            best = max(tempting.values(), default=None)
            chosen |= {after for after, appeal in tempting.items() if appeal == best}
        seen |= chosen
        layouts = {after for after in chosen if bound(after) <= left and not has_turned(after)}
    return False


def _tidiness(layout: Layout, step: Step, after: Layout) -> int:
    """Best is to join a suit, then to go on another, then into a gap. Worst is to split a piece."""
    source, count, target = step
    if count < len(pieces(layout[source])[0]):
        return 0
    if not layout[target]:
        return 1
    return 3 if len(pieces(after[target])) <= len(pieces(layout[target])) else 2
