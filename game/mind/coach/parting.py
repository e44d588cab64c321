"""Where a better line really leaves the one that was played."""

from collections.abc import Iterator, Sequence
from functools import reduce

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.errors import Illegal
from game.mind.tables import Table, after, see, unordered

Line = Sequence[Move | DealRow]


def ending(board: Board, line: Line) -> Table:
    """The table after a line, before its new cards show."""
    steps = [(one.source, one.count, one.target) for one in line if isinstance(one, Move)]
    return reduce(after, steps, see(board))


def part(board: Board, played: Line, better: Line) -> tuple[int, Line]:
    """How many played actions still lead to the better line's table, and the rest of that line.

    The order of two moves that do not touch, and the choice of an empty column, make no difference.
    """
    goal, shared, rest = unordered(ending(board, better)), 0, better
    # The last played action shows a card, after which no line goes on.
    for number, action in enumerate(played[:-1], start=1):
        board = rules.apply(board, action)
        # A detour may come back, so look on past an action that has no way to the goal.
        for line in _rests(rest, played[shared:number]):
            if len(line) <= len(rest) and _reaches(board, line, goal, better[-1]):
                shared, rest = number, line
                break
    return shared, rest


def _rests(line: Line, played: Line) -> Iterator[Line]:
    """What might be left of a line, once these other moves have been played."""
    yield from (line[skipped:] for skipped in range(len(line) - 1, -1, -1))
    mine = played[0]
    if len(played) == 1 and isinstance(mine, Move):
        for place, theirs in enumerate(line):
            if isinstance(theirs, Move) and theirs.source == mine.source:
                later = _with_columns_swapped(line[place + 1 :], theirs.target, mine.target)
                yield [*line[:place], *later]


def _with_columns_swapped(line: Line, one: int, other: int) -> Line:
    swap = {one: other, other: one}
    return [
        Move(swap.get(move.source, move.source), move.count, swap.get(move.target, move.target))
        if isinstance(move, Move)
        else move
        for move in line
    ]


def _reaches(board: Board, line: Line, goal: Table, last: Move | DealRow) -> bool:
    """Whether the line is legal, ends in the same way, and shows no card before its end."""
    if not line or type(line[-1]) is not type(last):
        return False
    now = board
    try:
        for action in line:
            if now.face_down != board.face_down:
                return False
            now = rules.apply(now, action)
    except Illegal:
        return False
    return unordered(ending(board, line)) == goal
