"""A game cut at each action that showed a new card."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import Board, CardId
from game.engine.playthrough import Playthrough


class Reveal(NamedTuple):
    number: int  # of the action, from 1
    action: Move | DealRow
    before: Board
    after: Board
    cards: frozenset[CardId]  # seen for the first time
    # The moves since the last reveal, each with the board before it. Redone moves are left out.
    approach: list[tuple[Board, Move]]


def reveals_of(opening: Board, actions: Sequence[Action]) -> tuple[list[Reveal], Playthrough]:
    """The reveals, and the game at its end. Raises `Illegal`."""
    game, reveals = Playthrough.start(opening), []
    approach: list[tuple[Board, Move]] = []
    for number, action in enumerate(actions, start=1):
        before, game = game, game.play(action)
        if isinstance(action, Undo):
            continue
        if isinstance(action, Move) and not (before.undone and before.undone.action == action):
            approach.append((before.board, action))
        if len(game.seen) > len(before.seen):
            cards = game.seen - before.seen
            reveals.append(Reveal(number, action, before.board, game.board, cards, approach))
            approach = []
    return reveals, game
