"""A bot's whole game, without undo."""

import random
from functools import reduce
from typing import NamedTuple

from game.engine import rules
from game.engine.board import Board
from game.mind.levels import Level
from game.mind.plans import Plan
from game.mind.search.deliberation import Deliberation
from game.mind.small_bots.choosing import choose
from game.mind.small_bots.network import trained_weights
from game.mind.tables import see, suit_count, unseen_faces


class BotGame(NamedTuple):
    plans: list[Plan]
    end: Board


def next_plan(board: Board, level: Level, chance: random.Random | None = None) -> Plan | None:
    """None once the bot has won, or sees no way on.

    Without `chance`, even the bot's errors follow from what it sees.
    """
    if level.expert:
        return Deliberation(board, level.lines).plan()
    chance = chance or random.Random(b"/".join(see(board)))
    return choose(
        see(board),
        board.deals_left,
        suit_count(board),
        trained_weights(),
        level.lines,
        level.noise,
        whim=chance.getrandbits(30),
        unseen=unseen_faces(board) if level.counts_cards else b"",
    )


def play(board: Board, level: Level, chance: random.Random | None = None) -> BotGame:
    """It ends, since each plan shows a card, completes a run or leaves less mess."""
    plans = []
    while plan := next_plan(board, level, chance):
        plans.append(plan)
        board = reduce(rules.apply, plan.actions(), board)
    return BotGame(plans, board)
