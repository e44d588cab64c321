"""The prover against a brute force that knows only the engine's rules."""

import random
from collections import Counter
from functools import reduce

import pytest

from game.engine import rules
from game.engine.actions import Move
from game.engine.board import Board
from game.engine.cards import Card, ace_to_king
from game.mind.puzzles import book, mining
from game.mind.puzzles.greed import greed_solves
from game.mind.puzzles.proving import Undecided, luck_could_beat, shortest_line
from game.mind.puzzles.puzzle import GOALS, is_reached
from tests.mind.positions import with_hidden_cards_swapped
from tests.support.boards import KING_TO_TWO, board


def fewest_moves(start, goal, most, *, blind=False):
    """Breadth first, with the real hidden cards. A `blind` line ends when it turns one."""
    level, seen = [start], set()
    for length in range(1, most + 1):
        boards, level = level, []
        for before in boards:
            for move in rules.legal_moves(before):
                after = rules.apply(before, move)
                if is_reached(goal, start, after):
                    return length
                key = frozenset(zip(after.columns, after.face_down, strict=True))
                if key not in seen and not (blind and after.face_down != start.face_down):
                    seen.add(key)
                    level.append(after)
    return None


def assert_solves_blind(start, goal, line):
    before_last = reduce(rules.apply, line[:-1], start)
    assert before_last.face_down == start.face_down
    assert is_reached(goal, start, rules.apply(before_last, line[-1]))


def small_board(chance):
    """A run cut into pieces, with a few other cards among them, over some hidden ones."""
    spades, cuts = ace_to_king("S")[::-1], sorted(chance.sample(range(1, 13), 2))
    parts = [spades[a:b] for a, b in zip([0, *cuts], [*cuts, 13], strict=True)]
    parts += [[Card(chance.randint(1, 13), chance.choice("SH"))] for _ in range(7)]
    chance.shuffle(parts)
    columns = [[] for _ in range(6)]
    for part in parts:
        chance.choice(columns).extend(part)
    hidden = [chance.randint(0, 1) * min(len(column) // 2, 1) for column in columns]
    dead = [[Card(13, "D"), Card(1, "D")]] * 4
    return rules.settle(Board.lay_out(columns + dead, hidden + [0] * 4, []))


@pytest.mark.parametrize("goal", GOALS)
def test_the_prover_agrees_with_brute_force(goal):
    chance, lengths = random.Random(goal), Counter()
    for _ in range(60):
        start = small_board(chance)
        line = shortest_line(start, goal, 4)
        assert (line and len(line)) == fewest_moves(start, goal, 4, blind=True)
        if line:
            assert_solves_blind(start, goal, line)
        if real := fewest_moves(start, goal, 4):
            assert luck_could_beat(start, goal, real + 1)
        lengths[line and len(line)] += 1
    assert len(lengths) >= 4


@pytest.mark.parametrize(("stock", "beaten"), [("8H", True), ("8S", True), ("JH", False)])
def test_a_shorter_line_may_use_any_card_that_the_one_it_turns_could_be(stock, beaten):
    # Blind, the 7 waits for three cards to leave the 8. The 3 hides a King, but who knows that?
    start = board("7S", "8D 2C 5C TC", "KC | 3H", "KD 4D", "KD 3D", "KD 6D", "KD JD", stock=stock)
    assert len(shortest_line(start, "column", 9)) == fewest_moves(start, "column", 9) == 4
    assert luck_could_beat(start, "column", 4) == beaten


def test_a_column_can_be_emptied_by_completing_its_run():
    start = board(KING_TO_TWO, "KD AS 5H", "KD 6D", filler="KD KH")
    assert shortest_line(start, "column", 9) == [Move(1, 1, 2), Move(1, 1, 0)]


def test_filling_one_gap_to_open_another_gains_no_column():
    assert shortest_line(board("", "KS", filler="KD KH"), "column", 9) is None


def test_a_search_that_is_cut_short_proves_nothing():
    puzzle = max(book.shipped(), key=lambda puzzle: puzzle.moves)
    with pytest.raises(Undecided):
        luck_could_beat(puzzle.board, puzzle.goal, puzzle.moves, effort=5)


def test_greed_finds_the_obvious_line_and_no_other():
    assert greed_solves(board("2C | 9S 5H", "KD 6D", "KD TD"), "turn", 2)
    # The 3 must leave the 10, but the 5 is drawn to the 6 of its suit.
    assert not greed_solves(board("2C | 9S", "KD TD 3C", "KD 4D", "KD 5H", "KD 6H"), "turn", 2)


def test_the_book_is_as_large_and_as_varied_as_its_mix():
    puzzles = book.shipped()
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 300
    assert {kind: sum(map(kind.includes, puzzles)) for kind in mining.MIX} == mining.MIX
    assert {(puzzle.goal, puzzle.suits) for puzzle in puzzles} == {
        (goal, suits) for goal in GOALS for suits in (1, 2, 4)
    }


def test_every_solution_in_the_book_works():
    for puzzle in book.shipped():
        assert_solves_blind(puzzle.board, puzzle.goal, puzzle.solution)
        assert book.from_line(book.to_line(puzzle)) == puzzle


def test_no_shorter_line_solves_a_sample_of_the_book_whatever_is_hidden():
    short = [puzzle for puzzle in book.shipped() if puzzle.moves <= 4]
    for seed, puzzle in enumerate(short[::8]):
        for start in (puzzle.board, with_hidden_cards_swapped(puzzle.board, seed)):
            assert fewest_moves(start, puzzle.goal, puzzle.moves - 1) is None


def test_a_mined_puzzle_is_of_its_kind_and_shortest():
    kind = mining.Kind("turn", (4,), 3, 4)
    puzzle = mining.mine(kind, random.Random(1))
    assert kind.includes(puzzle)
    assert_solves_blind(puzzle.board, "turn", puzzle.solution)
    assert fewest_moves(puzzle.board, "turn", 4) == puzzle.moves
    assert not greed_solves(puzzle.board, "turn", puzzle.moves)
