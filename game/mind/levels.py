"""The bots' levels. All use one search and one network, and differ in effort, noise and pace."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.mind.plans import Plan


class Lookahead(NamedTuple):
    """How the best plans are compared, by trying each card that might come after them."""

    contenders: int  # plans that are compared
    lines: int  # searched after each new card, shared between the contenders
    finalists: int = 1  # contenders that are searched again more deeply, if they are close
    rows_guessed: int = 1  # at least, after a plan that deals
    playouts: int = 0  # of each finalist, at first. The closest then get twice as many, twice.


class Level(NamedTuple):
    lines: int  # searched before each new card
    noise: float = 0.0  # the largest error in a line's value, in log-odds
    move_cost: float = 0.0  # in log-odds, so that it prefers short plans as a person does
    lookahead: Lookahead = Lookahead(contenders=1, lines=0)
    thought_ms: int = 0  # before each plan, typically
    move_ms: int = 0


FULL_LOOKAHEAD = Lookahead(contenders=14, lines=560, finalists=3, rows_guessed=100)
_DEEP_LOOKAHEAD = Lookahead(contenders=14, lines=560, finalists=5, rows_guessed=160, playouts=24)
LEVELS = {
    "easy": Level(32, noise=0.5, move_cost=0.12, thought_ms=3250, move_ms=1760),
    "medium": Level(100, noise=0.5, move_cost=0.06, thought_ms=2180, move_ms=1270),
    "hard": Level(500, noise=0.15, move_cost=0.03, thought_ms=1400, move_ms=840),
    "expert": Level(100_000, lookahead=_DEEP_LOOKAHEAD, thought_ms=1300, move_ms=850),
}
# By number of suits, the share of plain shuffles that the expert wins: `scripts/bench bots`.
EXPERT_WIN_RATES = {1: 0.978, 2: 0.860, 4: 0.572}


def paced(
    plans: Iterable[Plan], level: Level, rng: random.Random
) -> Iterator[tuple[int, Move | DealRow]]:
    """Each action with its time in ms: a pause for thought at each new card, then quicker moves."""
    clock = 0.0
    for plan in plans:
        clock += level.thought_ms * rng.lognormvariate(0, 0.5)
        for action in plan.actions():
            clock += level.move_ms * rng.uniform(0.6, 1.4)
            yield round(clock), action
