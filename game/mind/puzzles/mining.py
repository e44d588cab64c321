"""Finding puzzles in games that the easy and medium bots play, on shuffles of their own."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from game.engine import rules
from game.engine.board import Board
from game.engine.cards import SuitCount
from game.engine.deals import deal
from game.engine.positions import Position
from game.mind.bots import play
from game.mind.levels import LEVELS
from game.mind.puzzles.greed import greed_solves
from game.mind.puzzles.proving import Undecided, luck_could_beat, shortest_line
from game.mind.puzzles.puzzle import Goal, Puzzle, is_reached


class Kind(NamedTuple):
    goal: Goal
    suits: tuple[SuitCount, ...]
    least: int  # moves
    most: int

    def includes(self, puzzle: Puzzle) -> bool:
        in_range = self.least <= puzzle.moves <= self.most
        return in_range and puzzle.goal == self.goal and puzzle.suits in self.suits


# How many of each the book holds. With one suit, a long line is nearly always the greedy one.
MIX = {
    Kind("turn", (1,), 2, 5): 20,
    Kind("turn", (2, 4), 2, 3): 40,
    Kind("turn", (2, 4), 4, 5): 50,
    Kind("turn", (2, 4), 6, 8): 50,
    Kind("turn", (2, 4), 9, 11): 30,
    Kind("turn", (2, 4), 12, 20): 10,
    Kind("column", (1,), 2, 5): 20,
    Kind("column", (2, 4), 2, 3): 40,
    Kind("column", (2, 4), 4, 5): 50,
    Kind("column", (2, 4), 6, 8): 40,
    Kind("column", (2, 4), 9, 20): 15,
    Kind("run", (1,), 2, 3): 30,
    Kind("run", (1,), 4, 8): 30,
    Kind("run", (2, 4), 2, 3): 20,
    Kind("run", (2, 4), 4, 5): 40,
    Kind("run", (2, 4), 6, 8): 45,
    Kind("run", (2, 4), 9, 11): 15,
    Kind("run", (2, 4), 12, 20): 5,
}
_BOTS = ("easy", "medium", "medium", "medium")  # the easy one seldom plans far
_EFFORT_PER_MOVE = 1200


def any_kind(chance: random.Random, most: int = 20) -> Kind:
    """In the book's proportions."""
    kinds = [kind for kind in MIX if kind.most <= most]
    return chance.choices(kinds, [MIX[kind] for kind in kinds])[0]


def mine(kind: Kind, chance: random.Random) -> Puzzle:
    return next(filter(None, attempts(kind, chance)))


def attempts(kind: Kind, chance: random.Random) -> Iterator[Puzzle | None]:
    """None for each position that is no puzzle, and then one puzzle, so no two share a game."""
    while True:
        suits = chance.choice(kind.suits)
        for boards in _played(suits, chance):
            # A search pays only where the bot itself reached the goal, and took long enough.
            taken = (n for n, board in enumerate(boards) if is_reached(kind.goal, boards[0], board))
            puzzle = _puzzle_at(boards[0], suits, kind) if next(taken, 0) >= kind.least else None
            yield puzzle
            if puzzle:
                return


def _puzzle_at(board: Board, suits: SuitCount, kind: Kind) -> Puzzle | None:
    with suppress(Undecided):
        line = shortest_line(board, kind.goal, kind.most, _EFFORT_PER_MOVE * kind.most) or []
        moves = len(line)
        if moves < kind.least or greed_solves(board, kind.goal, moves):
            return None
        if not luck_could_beat(board, kind.goal, moves):
            return Puzzle(Position.of(board), suits, kind.goal, moves, line)
    return None


def _played(suits: SuitCount, chance: random.Random) -> list[list[Board]]:
    """For each plan of one game, in no order, the boards from its start to its last move."""
    board, stretches = deal(f"puzzle {chance.getrandbits(64)}", suits), []
    for plan in play(board, LEVELS[chance.choice(_BOTS)], chance).plans:
        boards = list(accumulate(plan.actions(), rules.apply, initial=board))
        stretches.append(boards[: len(plan.steps) + 1])
        board = boards[-1]
    chance.shuffle(stretches)
    return stretches
