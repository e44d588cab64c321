"""The puzzles that come with the site. `python -m tools.puzzle_book` makes `book.txt`.

A line holds the suits, the goal, the columns, the stock and the solution. A card is a letter, a
column begins with its number of hidden cards, and a move is three hexadecimal digits.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from string import ascii_letters

import msgspec

from game.engine.cards import CARD_TEXT
from game.mind.puzzles.puzzle import Puzzle

PATH = Path(__file__).with_name("book.txt")

_CARDS = dict(zip(ascii_letters, CARD_TEXT.values(), strict=True))
_LETTERS = {card: letter for letter, card in _CARDS.items()}


@cache
def shipped() -> tuple[Puzzle, ...]:
    return tuple(map(from_line, PATH.read_text(encoding="ascii").splitlines()))


def assorted(chance: random.Random) -> list[Puzzle]:
    """The whole book, shuffled so that even its first few differ in goal and in length."""

    def spread(puzzles: list[Puzzle], sort: Callable[[Puzzle], object]) -> list[Puzzle]:
        """The first of each sort, then the second of each, and so on."""
        met: dict[object, Iterator[int]] = defaultdict(count)
        return sorted(puzzles, key=lambda puzzle: next(met[sort(puzzle)]))

    shuffled = chance.sample(shipped(), len(shipped()))
    by_length = spread(shuffled, lambda puzzle: (puzzle.goal, min(puzzle.moves, 12) // 3))
    return spread(by_length, lambda puzzle: puzzle.goal)


def to_line(puzzle: Puzzle) -> str:
    position = puzzle.position
    *columns, stock = (
        "".join(_LETTERS[card] for card in pile) for pile in (*position.columns, position.stock)
    )
    table = "/".join(map("{}{}".format, position.face_down, columns))
    solution = " ".join(f"{m.source:x}{m.count:x}{m.target:x}" for m in puzzle.solution)
    return f"{puzzle.suits} {puzzle.goal} {table} +{stock} {solution}"


def from_line(line: str) -> Puzzle:
    suits, goal, table, stock, *moves = line.split()
    columns = table.split("/")
    position = {
        "columns": [[_CARDS[letter] for letter in column[1:]] for column in columns],
        "face_down": [int(column[0]) for column in columns],
        "stock": [_CARDS[letter] for letter in stock[1:]],
    }
    solution = [["move", *(int(digit, 16) for digit in move)] for move in moves]
    fields = {"position": position, "suits": int(suits), "goal": goal, "solution": solution}
    return msgspec.convert(fields | {"moves": len(moves)}, Puzzle)
