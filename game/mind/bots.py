"""The bots. They see only what a person sees, and never undo."""

import random
from functools import reduce
from typing import NamedTuple

from game.engine import rules
from game.engine.board import Board
from game.mind.levels import Level
from game.mind.plans import Plan
from game.mind.search.analysis import PositionAnalysis


class BotGame(NamedTuple):
    plans: list[Plan]
    end: Board


def next_plan(board: Board, level: Level, rng: random.Random | None = None) -> Plan | None:
    """None once the bot has won, or sees no way on.

    Without `rng`, the same table always gets the same plan, errors included.
    """
    return PositionAnalysis(board, level, rng=rng).plan()


def play(board: Board, level: Level, rng: random.Random | None = None) -> BotGame:
    """Every game ends, since each plan shows a card, completes a run or leaves less mess."""
    plans = []
    while plan := next_plan(board, level, rng):
        plans.append(plan)
        board = reduce(rules.apply, plan.actions(), board)
    return BotGame(plans, board)
