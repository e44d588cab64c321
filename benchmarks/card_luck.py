"""The luck of the new cards, measured so that its mean is exactly zero for any honest player.

Taking it from a game's result leaves the same mean with far less noise.
"""

from collections.abc import Iterable

import numpy as np

from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.board import COLUMN_COUNT, Board
from game.mind.compiling import Cards
from game.mind.network import trained_network
from game.mind.plans import Plan
from game.mind.search.best_first import pack
from game.mind.search.lookahead import mean_chance
from game.mind.search.workspace import blank_workspace
from game.mind.tables import face, see, suit_count, turns_a_card

_LINES = 400


def card_luck(board: Board, plan: Plan) -> float:
    """A short search's chance after the real cards, less its mean over those that might come."""
    ending = plan.ending(see(board))
    turning = [
        column[len(left) - 1]
        for column, left in zip(board.columns, ending, strict=True)
        if turns_a_card(left)
    ]
    coming = list(board.stock[:COLUMN_COUNT]) if plan.deals else turning
    if not coming:
        return 0.0
    later = sorted(set(range(len(board.deck))) - board.face_up() - {*coming})
    real = np.array([face(card) for card in board.cards((*coming, *later))], np.uint8)

    def chance(orders: Cards) -> float:
        work, network = blank_workspace(suit_count(board)), trained_network()[0]
        return mean_chance(
            work, network, pack(ending), plan.deals, orders, board.deals_left, _LINES
        )

    # Each rotation of a shuffle is as likely as the real order.
    return chance(real[None]) - chance(np.array([np.roll(real, n) for n in range(len(real))]))


def game_luck(board: Board, actions: Iterable[Move | DealRow]) -> float:
    luck = 0.0
    for action in actions:
        steps = ((action.source, action.count, action.target),) if isinstance(action, Move) else ()
        luck += card_luck(board, Plan(steps, deals=not steps))
        board = rules.apply(board, action)
    return luck
