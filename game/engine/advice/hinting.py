"""Hints: the first action of each good plan."""

from collections.abc import Iterator

from game.engine.actions import DealRow, Move
from game.engine.advice.planning import Plan, plans
from game.engine.advice.sight import Table, after, see
from game.engine.board import Board
from game.engine.playthrough import Done, Playthrough

_MOST_HINTS = 5
_MEMORY = 100


def hints(game: Playthrough) -> list[Move | DealRow]:
    """Best first, and empty if nothing helps. Following the first never repeats a position."""
    board = game.board
    past = list(_since_last_progress(board, game.done))
    advice = _advise(board)
    if advice and isinstance(first := advice[0], Move):
        reached = after(see(board), (first.source, first.count, first.target))
        departure = next((done for done in past if see(done.before) == reached), None)
        # Going back mends a player's own detour, but after a hinted move it would be a loop.
        if departure and _was_hinted(departure):
            return _advise(board, [see(done.before) for done in past])
    return advice


def _advise(board: Board, avoiding: list[Table] | None = None) -> list[Move | DealRow]:
    table = see(board)
    advice: list[Move | DealRow] = []
    for plan in _turning_before_dealing(plans(board, avoiding or ())):
        if avoiding and plan.steps and after(table, plan.steps[0]) in avoiding:
            continue
        if (first := plan.actions()[0]) not in advice:
            advice.append(first)
        if len(advice) == _MOST_HINTS:
            break
    return advice


def _turning_before_dealing(ranked: list[Plan]) -> list[Plan]:
    """The network may prefer to deal with a card one move from turning, which reads as a slip."""
    turns = [plan for plan in ranked if len(plan.steps) == 1 and not plan.deals]
    return [*turns[:1], *ranked] if ranked and not ranked[0].steps else ranked


def _was_hinted(done: Done) -> bool:
    board = done.before
    past = [see(earlier.before) for earlier in _since_last_progress(board, done.earlier)]
    return any(_advise(board, avoiding)[:1] == [done.action] for avoiding in (None, past))


def _since_last_progress(board: Board, done: Done | None) -> Iterator[Done]:
    """The latest moves, as far back as a position that could come again."""
    for _ in range(_MEMORY):
        if done is None or _stage(done.before) != _stage(board):
            return
        yield done
        done = done.earlier


def _stage(board: Board) -> tuple[int, ...]:
    return board.deals_left, len(board.runs), *board.face_down
