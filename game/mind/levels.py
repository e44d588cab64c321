"""The bots: how far each looks, how well it judges, and how fast it plays."""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.actions import DealRow, Move
from game.mind.plans import Plan


class Level(NamedTuple):
    lines: int  # looked at before each new card
    noise: float  # the most by which it misjudges one, in log-odds
    thought_ms: int  # before each plan, typically
    move_ms: int
    counts_cards: bool = False  # and so weighs what each unseen card would bring
    expert: bool = False  # searches and judges as `game.mind.search` does


LEVELS = {
    "easy": Level(lines=40, noise=1.2, thought_ms=3500, move_ms=1900),
    "medium": Level(lines=200, noise=0.4, thought_ms=2400, move_ms=1400),
    "hard": Level(lines=20_000, noise=0.0, thought_ms=1600, move_ms=950, counts_cards=True),
    "expert": Level(
        lines=100_000, noise=0.0, thought_ms=1300, move_ms=850, counts_cards=True, expert=True
    ),
}


def paced(
    plans: Iterable[Plan], level: Level, chance: random.Random
) -> Iterator[tuple[int, Move | DealRow]]:
    """Each action with its time in ms: a pause for thought at each new card, then quicker moves."""
    clock = 0.0
    for plan in plans:
        clock += level.thought_ms * chance.lognormvariate(0, 0.5)
        for action in plan.actions():
            clock += level.move_ms * chance.uniform(0.6, 1.4)
            yield round(clock), action
