"""The shortest line to a goal, and the proof that no card, however lucky, allows a shorter one."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import product

from game.engine.actions import Move
from game.engine.board import Board
from game.mind.puzzles.bounds import bound_for
from game.mind.puzzles.puzzle import Goal
from game.mind.tables import Step, Table, after, see, steps, turns_a_card, unordered, unseen_faces

EFFORT = 60_000  # tables that one search may meet


class Undecided(Exception):
    """The search was too large to finish, so it proves nothing."""


def shortest_line(board: Board, goal: Goal, most: int, effort: int = EFFORT) -> list[Move] | None:
    """The shortest that turns no card before its last move. None if it takes more than `most`."""
    line = _search(see(board), goal, most, b"", effort)
    return [Move(*step) for step in line] if line else None


def luck_could_beat(board: Board, goal: Goal, moves: int, effort: int = EFFORT) -> bool:
    """Whether fewer moves could do, if each card that they turn were the best of those unseen.

    The real hidden cards are not read: the player cannot know them, so the proof must not need to.
    """
    unseen = bytes(set(unseen_faces(board)))
    return _search(see(board), goal, moves - 1, unseen, effort) is not None


def _search(
    start: Table, goal: Goal, most: int, unseen: bytes, effort: int
) -> tuple[Step, ...] | None:
    """A*. A turned card takes each `unseen` face in turn. If there is none, it ends the line."""
    bound = bound_for(goal, start, unseen)
    fewest = {unordered(start): 0}
    queue: list[tuple[int, int, tuple[Step, ...], Table]] = [(0, 1, (), start)]
    while queue:
        _, to_go, line, reached = heappop(queue)
        if not to_go:
            return line
        length = len(line) + 1
        for table in _with_faces(reached, unseen):
            for step in steps(table, all_splits=True):
                key = unordered(child := after(table, step))
                if fewest.get(key, length + 1) <= length:
                    continue
                fewest[key] = length
                to_go = bound(child)
                if length + to_go <= most:
                    heappush(queue, (length + to_go, to_go, (*line, step), child))
        if len(fewest) > effort:
            raise Undecided
    return None


def _with_faces(table: Table, faces: bytes) -> Iterator[Table]:
    """Each way in which the cards just turned could have these faces. If none was, the table."""
    return product(
        *(
            [column[:-1] + bytes([face]) for face in faces] if turns_a_card(column) else [column]
            for column in table
        )
    )
