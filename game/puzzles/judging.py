"""Judging a line of moves, and recording each player's first try.

The page sends its whole line after each move, so a request can be repeated without harm.
"""

from functools import reduce

import msgspec
from django.db import transaction

from game.accounts.models import User, lock_player
from game.engine import rules
from game.engine.actions import Move
from game.engine.board import Board
from game.engine.errors import Malformed
from game.engine.views import view
from game.mind.puzzles.puzzle import is_reached
from game.protocol.pages import PuzzleVerdict
from game.puzzles import beginners, ratings
from game.puzzles.models import FirstTry, Puzzle


def board_after(puzzle: Puzzle, line: list[Move]) -> Board:
    """Raises `Illegal` or `Malformed`."""
    if len(line) > puzzle.moves:
        raise Malformed(f"this puzzle allows {puzzle.moves} moves")
    return reduce(rules.apply, line, puzzle.proven.board)


def solves(puzzle: Puzzle, line: list[Move]) -> bool:
    return is_reached(puzzle.proven.goal, puzzle.proven.board, board_after(puzzle, line))


@transaction.atomic
def play(player: User, puzzle: Puzzle, line: list[Move]) -> None:
    """On a first try only the latest move can be taken back: going back further fails it."""
    first_try = _first_try(player, puzzle)
    committed, finished = first_try.committed, len(line) == puzzle.moves
    if first_try.solved is None and line[: len(committed)] != committed:
        _end(first_try, solved=False)
    if first_try.solved is None:
        first_try.line, first_try.undone = msgspec.to_builtins(line), line == committed
        first_try.save(update_fields=["line", "undone"])
        if finished:
            _end(first_try, solved=solves(puzzle, line))
    else:
        first_try.later_line = [] if finished else msgspec.to_builtins(line)
        first_try.solved_later |= not first_try.solved and solves(puzzle, line)
        first_try.save(update_fields=["later_line", "solved_later"])


@transaction.atomic
def give_up(player: User, puzzle: Puzzle) -> None:
    first_try = _first_try(player, puzzle)
    if first_try.solved is None:
        _end(first_try, solved=False)
    first_try.later_line = []
    first_try.save(update_fields=["later_line"])


def verdict(player: User | None, puzzle: Puzzle, line: list[Move] | None = None) -> PuzzleVerdict:
    """The verdict on `line`, or without it, on the moves made so far in the player's try."""
    first_try = puzzle.first_tries.filter(player=player).first() or FirstTry()
    if line is None:
        line = first_try.left_at
    board = board_after(puzzle, line)
    return PuzzleVerdict(
        line=line,
        faces=view(board, board.face_up()).faces,
        solved=solves(puzzle, line),
        first_solved=first_try.solved,
        rating=ratings.rating_of(player).shown,
        change=first_try.change,
        committed=len(first_try.committed) if first_try.solved is None else 0,
        ever_solved=bool(first_try.solved) or first_try.solved_later,
    )


def _first_try(player: User, puzzle: Puzzle) -> FirstTry:
    lock_player(player)
    return player.puzzle_tries.get_or_create(puzzle=puzzle)[0]


def _end(first_try: FirstTry, *, solved: bool) -> None:
    was_helped = bool(beginners.columns_to_show(first_try.player, first_try.puzzle))
    first_try.solved = solved
    first_try.puzzle = Puzzle.objects.select_for_update(no_key=True).get(pk=first_try.puzzle_id)
    skill = ratings.rate_player(first_try)
    if not was_helped:  # or the puzzle would seem easier than it is
        first_try.puzzle.save_skill(skill)
