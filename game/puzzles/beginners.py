"""A beginner's first puzzles are short and at one suit, and show which columns matter."""

from django.db.models import Exists, QuerySet

from game.accounts.models import User
from game.play.models import Game
from game.puzzles.models import FirstTry, Puzzle

SUITS, MOST_MOVES = 1, 3
FIRST_PUZZLES = 5


def is_beginner(player: User | None) -> bool:
    return player is None or if_beginner(player.pk).exists()


def if_beginner(player: int) -> QuerySet[User]:
    """The player, until they have solved a few puzzles first time or won with several suits."""
    solved = FirstTry.objects.filter(player=player, solved=True)
    wins = Game.objects.filter(player=player, result__won=True, deal__suits__gt=SUITS)
    return User.objects.filter(~Exists(solved[FIRST_PUZZLES - 1 :]), ~Exists(wins), pk=player)


def columns_to_show(player: User | None, puzzle: Puzzle) -> list[int]:
    """The columns that the solution uses, or none if this player gets no such help here."""
    if puzzle.suits != SUITS or puzzle.moves > MOST_MOVES or not is_beginner(player):
        return []
    solution = puzzle.proven.solution
    return sorted({column for move in solution for column in (move.source, move.target)})
