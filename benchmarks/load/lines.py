"""Long lines of legal play, worked out before the clock starts."""

import random
from collections.abc import Iterator
from functools import cache

from game.engine import deals, rules
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.cards import SuitCount

SEED = "benchmark"
SUITS: SuitCount = 2
_DEAL_EVERY = 20


@cache
def line_of_play(style: int, length: int) -> list[Move | DealRow]:
    """A random walk that deals now and then, never wins, and backs out of dead ends."""
    chance = random.Random(style)

    def options(board: Board, step: int) -> Iterator[tuple[Move | DealRow, Board]]:
        actions: list[Move | DealRow] = list(rules.legal_moves(board))
        chance.shuffle(actions)
        if rules.why_not_deal(board) is None:
            actions.insert(0 if step % _DEAL_EVERY == _DEAL_EVERY - 1 else len(actions), DealRow())
        reached = ((action, rules.apply(board, action)) for action in actions)
        return ((action, after) for action, after in reached if not after.won)

    line: list[Move | DealRow] = []
    untried = [options(deals.deal(SEED, SUITS), 0)]
    while len(line) < length:
        if step := next(untried[-1], None):
            line.append(step[0])
            untried.append(options(step[1], len(line)))
        else:
            line.pop()
            untried.pop()
    return line
