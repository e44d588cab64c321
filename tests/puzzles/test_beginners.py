import msgspec
import pytest

from game.play.models import Deal
from game.puzzles import beginners
from game.puzzles.models import Puzzle
from tests.puzzles.staging import Solver
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


def solve(solver, puzzle):
    solver.send(puzzle, msgspec.to_builtins(puzzle.proven.solution))


def test_the_first_puzzles_are_short_at_one_suit_and_show_their_columns():
    solver = Solver(account())
    for _ in range(beginners.FIRST_PUZZLES):
        puzzle = solver.next()
        assert (puzzle.suits, puzzle.moves <= 3) == (1, True)
        first, shown = puzzle.proven.solution[0], solver.open(puzzle)["spotlight"]
        assert {first.source, first.target} <= set(shown) < set(range(10))
        solve(solver, puzzle)
    assert solver.open(puzzle)["spotlight"] == []


def test_a_helped_try_leaves_the_puzzles_rating_alone():
    solver = Solver(player := account())
    puzzle = solver.next()
    solve(solver, puzzle)
    assert player.puzzle_tries.get().solved
    assert Puzzle.objects.get(pk=puzzle.pk).mu == puzzle.mu


def test_whoever_has_won_with_several_suits_is_no_beginner():
    game = solo_game(account())
    play(game, ACTIONS)
    assert beginners.is_beginner(game.player)
    Deal.objects.update(suits=2)
    assert not beginners.is_beginner(game.player)
