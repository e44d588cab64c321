"""A beginner's first puzzles are short and at one suit, and show which columns matter."""

from game.accounts.models import User
from game.puzzles.models import Puzzle

SUITS, MOST_MOVES = 1, 3
FIRST_PUZZLES = 5


def is_beginner(player: User | None) -> bool:
    """Until they have solved a few puzzles at the first try, or won a game with several suits."""
    if player is None:
        return True
    if player.puzzle_tries.filter(solved=True)[:FIRST_PUZZLES].count() == FIRST_PUZZLES:
        return False
    return not player.games.filter(result__won=True, deal__suits__gt=SUITS).exists()


def columns_to_show(player: User | None, puzzle: Puzzle) -> list[int]:
    """The columns that the solution uses, or none if this player gets no such help here."""
    if puzzle.suits != SUITS or puzzle.moves > MOST_MOVES or not is_beginner(player):
        return []
    solution = puzzle.proven.solution
    return sorted({column for move in solution for column in (move.source, move.target)})
