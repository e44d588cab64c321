"""Carry a game on as a bot plays it, seeing no hidden card, to a win or until it gives up."""

import argparse
from collections import deque
from collections.abc import Callable
from functools import partial, reduce

from game.engine import rules
from game.engine.actions import Action, DealRow, Move
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.levels import LEVELS
from game.mind.plans import Plan
from spider_site.cli import continuation
from spider_site.cli.compile_notice import notice_if_compiling

_LOOK_BACK = 200  # actions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    continuation.add_start_arguments(parser)
    parser.add_argument(
        "--level", type=str.lower, choices=LEVELS, default="expert", help="default: expert"
    )
    parser.add_argument("--json", action="store_true", help="print the record, carried on")


def run(options: argparse.Namespace) -> int:
    record = continuation.starting_record(options)
    games = list(deque(record.replay(), maxlen=_LOOK_BACK))
    level = LEVELS[options.level]

    from game.mind.bots import next_plan, play  # numba is slow to import

    with notice_if_compiling():
        actions = _rest_of_plan(games, record.actions, partial(next_plan, level=level))
        plans, end = play(reduce(rules.apply, actions, games[-1].board), level)
    actions += [action for plan in plans for action in plan.actions()]
    outcome = "Won" if end.won else f"Gave up, with {len(end.runs)} of 8 runs"
    continuation.print_actions(record, actions, outcome, as_json=options.json)
    return 0


def _rest_of_plan(
    games: list[Playthrough], actions: list[Action], plan_for: Callable[[Board], Plan | None]
) -> list[Move | DealRow]:
    """If the record stops in the middle of one of the bot's own plans, the rest of that plan."""
    since_new_card = {game.moves: game.board for game in games if game.seen == games[-1].seen}
    step = min(since_new_card)
    while played := actions[step:]:
        plan = plan_for(since_new_card[step])
        planned = plan.actions() if plan else []
        if planned[: len(played)] == played:
            return planned[len(played) :]
        step += len(planned) if planned and played[: len(planned)] == planned else 1
    return []
