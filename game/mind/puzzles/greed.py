"""The obvious lines: those of a player who takes the best-looking move without looking ahead."""

from collections.abc import Callable
from typing import TypeAlias

from game.engine.board import Board
from game.mind.puzzles.bounds import bound_for, pieces
from game.mind.puzzles.puzzle import Goal
from game.mind.tables import Step, Table, after, see, steps, turns_a_card, unordered

# Ranks a move, given the bound on the moves still needed after it and how tidy it is.
_Strategy: TypeAlias = Callable[[int, int], tuple[int, int]]

_STRATEGIES: tuple[_Strategy, ...] = (
    lambda to_go, tidiness: (-to_go, tidiness),  # digs straight for the goal
    lambda to_go, tidiness: (tidiness, -to_go),  # builds in suit first
)


def greed_solves(board: Board, goal: Goal, moves: int) -> bool:
    """Whether either strategy reaches the goal in time, with any choice between equal moves."""
    return any(_solves(see(board), goal, moves, strategy) for strategy in _STRATEGIES)


def _solves(start: Table, goal: Goal, moves: int, strategy: _Strategy) -> bool:
    bound = bound_for(goal, start, b"")
    tables, seen = {start}, {unordered(start)}
    for left in reversed(range(moves)):
        chosen = set()
        for table in tables:
            ranks = {
                key: strategy(bound(key), _tidiness(table, step))
                for step in steps(table, all_splits=True)
                if (key := unordered(after(table, step))) not in seen
            }
            if not all(map(bound, ranks)):
                return True
            best = max(ranks.values(), default=None)
            chosen |= {child for child, rank in ranks.items() if rank == best}
        seen |= chosen
        tables = {one for one in chosen if bound(one) <= left and not any(map(turns_a_card, one))}
    return False


def _tidiness(table: Table, step: Step) -> int:
    """Best is to join a suit, then to go on another, then into a gap. Worst is to split a piece."""
    source, count, target = step
    if count < len(pieces(table[source])[0]):
        return 0
    if not table[target]:
        return 1
    return 3 if len(pieces(after(table, step)[target])) <= len(pieces(table[target])) else 2
