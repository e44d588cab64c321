"""The shortest line to a goal, and the proof that no card, however lucky, allows a shorter one."""

from heapq import heappop, heappush

from game.engine.actions import Move
from game.engine.board import Board
from game.mind.puzzles.bounds import bound_for
from game.mind.puzzles.layouts import (
    Layout,
    Step,
    layout_of,
    successors,
    unordered,
    unseen_faces,
    with_faces,
)
from game.mind.puzzles.puzzle import Goal

EFFORT = 60_000  # layouts that one search may meet


class Undecided(Exception):
    """The search was too large to finish, so it proves nothing."""


def shortest_line(board: Board, goal: Goal, most: int, effort: int = EFFORT) -> list[Move] | None:
    """Of those that turn no card before their last move. None if `most` moves are too few."""
    steps = _search(layout_of(board), goal, most, b"", effort)
    return [Move(*step) for step in steps] if steps else None


def luck_could_beat(board: Board, goal: Goal, moves: int, effort: int = EFFORT) -> bool:
    """Whether fewer moves could do, if each card that they turn were the best of those unseen.

    The real hidden cards are not read: the player cannot know them, so the proof must not need to.
    """
    return _search(layout_of(board), goal, moves - 1, unseen_faces(board), effort) is not None


def _search(
    start: Layout, goal: Goal, most: int, unseen: bytes, effort: int
) -> tuple[Step, ...] | None:
    """A*, on which a turned card takes each `unseen` face. With none, turning one ends the line."""
    bound = bound_for(goal, start, unseen)
    fewest = {unordered(start): 0}
    queue: list[tuple[int, int, tuple[Step, ...], Layout]] = [(0, 1, (), start)]
    while queue:
        _, to_go, line, reached = heappop(queue)
        if not to_go:
            return line
        length = len(line) + 1
        for layout in with_faces(reached, unseen):
            for step, after in successors(layout):
                key = unordered(after)
                if fewest.get(key, length + 1) <= length:
                    continue
                fewest[key] = length
                to_go = bound(after)
                if length + to_go <= most:
                    heappush(queue, (length + to_go, to_go, (*line, step), after))
        if len(fewest) > effort:
            raise Undecided
    return None
