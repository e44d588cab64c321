"""A one-suit deal and a way to win it."""

from typing import TYPE_CHECKING, Any

import msgspec

from game.engine.actions import Action
from game.engine.deals import deal as shuffled
from game.engine.playthrough import Playthrough

if TYPE_CHECKING:
    from game.play.models import Deal

SEED = "soie"
_SOLUTION = """
0-1-6 1-1-3 3-2-0 3-1-1 6-2-3 1-2-6 6-3-4 1-1-6 1-1-3 6-2-8 2-1-6 deal 1-1-3 2-1-5 4-1-1 9-1-0
2-1-7 deal 0-1-5 3-1-9 5-2-6 8-1-2 7-1-8 5-3-9 deal 1-1-4 1-1-0 2-1-3 9-1-2 9-5-2 5-1-9 5-1-6
5-1-1 4-2-5 5-3-1 deal 1-1-4 4-2-7 7-3-6 8-1-0 8-1-9 8-2-6 9-2-0 6-6-1 1-12-2 8-3-0 8-1-2 6-2-8
0-2-2 2-10-6 2-1-6 1-1-2 7-1-1 7-2-0 1-1-7 8-3-5 8-1-3 8-1-3 4-5-3 2-2-1 2-1-6 4-1-6 4-1-7
4-1-2 4-1-5 2-2-4 7-3-8 8-3-7 0-3-3 3-9-7 7-1-3 6-4-7 3-3-8 2-1-3 3-5-4 4-4-3 3-8-7 4-3-3 5-6-7
0-4-2 0-2-7 3-4-8 8-7-3 3-8-4 9-2-3 6-2-5 6-1-4 9-1-6 6-1-9 9-2-3 2-4-9 9-5-3 0-2-2 0-3-6 0-1-8
0-1-9 4-9-0 0-10-4 deal 0-1-8 1-1-0 1-2-4 3-1-2 0-2-3 6-1-3 2-2-6 2-2-5 9-1-0 9-2-7 8-2-7 8-1-6
7-5-6 7-9-0 5-3-0 5-2-6
"""
ACTIONS: list[Any] = [
    ["deal"] if step == "deal" else ["move", *map(int, step.split("-"))]
    for step in _SOLUTION.split()
]


def to_runs(goal: int) -> list[Any]:
    """As many of the actions as take that many runs off the table."""
    cards = Playthrough.start(shuffled(SEED, 1))
    for count, action in enumerate(ACTIONS, start=1):
        cards = cards.play(msgspec.convert(action, Action))
        if len(cards.board.runs) >= goal:
            return ACTIONS[:count]
    raise ValueError(goal)


def rig(deal: "Deal") -> None:
    """Make a secret one-suit deal, before any card of it is shown, the one that ACTIONS wins."""
    deal.seed = SEED
    deal.save(update_fields=["seed"])
