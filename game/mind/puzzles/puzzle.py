"""What a puzzle is, and when a board meets its goal."""

from base64 import b32encode
from hashlib import sha256
from typing import Literal, TypeAlias

import msgspec

from game.engine.actions import Move
from game.engine.board import Board
from game.engine.cards import SuitCount
from game.engine.positions import Position

Goal: TypeAlias = Literal["turn", "column", "run"]

GOALS: tuple[Goal, ...] = ("turn", "column", "run")
KEY_LENGTH = 8


class Puzzle(msgspec.Struct, frozen=True):
    position: Position
    suits: SuitCount
    goal: Goal
    moves: int
    solution: list[Move]

    @property
    def board(self) -> Board:
        return self.position.board(self.suits)

    @property
    def key(self) -> str:
        """Its address on every site, so this never changes. No hidden card goes into it."""
        columns = zip(self.position.columns, self.position.face_down, strict=True)
        seen = "/".join(f"{hidden}{''.join(cards[hidden:])}" for cards, hidden in columns)
        digest = sha256(f"{self.suits} {self.goal} {seen}".encode()).digest()
        return b32encode(digest).decode().lower()[:KEY_LENGTH]


def is_reached(goal: Goal, start: Board, board: Board) -> bool:
    match goal:
        case "turn":
            return sum(board.face_down) < sum(start.face_down)
        case "column":
            return board.columns.count(()) > start.columns.count(())
        case "run":
            return len(board.runs) > len(start.runs)
