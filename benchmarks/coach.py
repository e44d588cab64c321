"""Whether the coach can be trusted: its accuracies, its chances, its luck and its fairness."""

import argparse
import json
import random
import time
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, pairwise
from statistics import fmean, median, stdev
from typing import NamedTuple

import numpy as np

from benchmarks.card_luck import game_luck
from benchmarks.coach_fit import fit
from game.engine.actions import Action, DealRow, Move
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.bots import play
from game.mind.coach.coaching import coach
from game.mind.coach.report import Report
from game.mind.levels import LEVELS
from game.mind.plans import Plan

_PLAYERS = ("expert", "hard", "medium", "easy", "dealer")
_TOLERATED_LUCK = 0.03  # on average, beyond two standard errors


class Coached(NamedTuple):
    report: Report
    end: Playthrough
    actions: list[Action]
    seconds: float
    bias: float  # the luck in the report, less that of the cards


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench coach", description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for the expert")
    parser.add_argument("--others", type=int, default=100, help="deals for each other player")
    parser.add_argument("--players", nargs="+", choices=_PLAYERS, default=_PLAYERS)
    parser.add_argument("--first", type=int, default=40001, help="the first PySol deal")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, default=4)
    parser.add_argument("--shuffled", type=int, default=5, help="games to check for fairness")
    parser.add_argument("--fit", action="store_true", help="only print a new calibration")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    numbers = range(options.first, options.first + options.deals)
    boards = [deal(f"pysol:{number}", options.suits) for number in numbers]
    players = sorted(options.players, key=_PLAYERS.index)
    dealt_to = {one: boards if one == "expert" else boards[: options.others] for one in players}
    if options.fit:
        print(fit((board, _actions(board, one)) for one in players for board in dealt_to[one]))
        return 0

    coach(boards[0], [DealRow()])  # compiles
    figures: dict[str, object] = {}
    accuracies, unfair, leaning = [], 0, False
    for player, dealt in dealt_to.items():
        games = [_coached(board, player) for board in dealt]
        accuracies.append(fmean(game.report.accuracy for game in games))
        changed = sum(map(_changes_with_unseen_cards, dealt[: options.shuffled], games))
        unfair += changed
        luck, error = _mean_and_error([game.bias for game in games])
        leaning |= abs(luck) - 2 * error > _TOLERATED_LUCK
        figures[player] = {**_summary(games), "changed_by_shuffling_the_unseen": changed}
        print(f"{player}: {figures[player]}", flush=True)
        if player == "expert":
            figures["tenths"] = _tenths(games)
            print(f"tenths: {figures['tenths']}", flush=True)
    if options.json:
        print(json.dumps(figures))
    disordered = any(better <= worse for better, worse in pairwise(accuracies))
    return int(unfair > 0 or leaning or disordered)


def _actions(board: Board, player: str) -> list[Move | DealRow]:
    plans = [Plan((), deals=True)] * board.deals_left
    if player in LEVELS:
        plans = play(board, LEVELS[player]).plans
    return [action for plan in plans for action in plan.actions()]


def _coached(board: Board, player: str) -> Coached:
    actions = _actions(board, player)
    before = time.process_time()
    report = coach(board, actions)
    seconds = time.process_time() - before
    end = reduce(Playthrough.play, actions, Playthrough.start(board))
    return Coached(report, end, [*actions], seconds, report.luck - game_luck(board, actions))


def _changes_with_unseen_cards(board: Board, game: Coached) -> bool:
    """Judged on the first half of the game, which leaves cards unseen even if it was won."""
    half = game.actions[: len(game.actions) // 2]
    *_, end = accumulate(half, Playthrough.play, initial=Playthrough.start(board))
    unseen = sorted(set(range(len(board.deck))) - end.seen)
    others = dict(zip(unseen, random.Random(0).sample(unseen, len(unseen)), strict=True))
    deck = tuple(board.deck[others.get(card, card)] for card in range(len(board.deck)))
    return coach(board._replace(deck=deck), half) != coach(board, half)


def _mean_and_error(values: list[float]) -> tuple[float, float]:
    return round(fmean(values), 3), round(stdev(values) / len(values) ** 0.5, 3)


def _summary(games: list[Coached]) -> dict[str, object]:
    seconds = [game.seconds for game in games]
    return {
        "won": round(fmean(game.end.board.won for game in games), 3),
        "accuracy": _mean_and_error([game.report.accuracy for game in games]),
        "best_accuracy": round(max(game.report.accuracy for game in games), 1),
        "luck": _mean_and_error([game.report.luck for game in games]),
        "bias": _mean_and_error([game.bias for game in games]),
        "skill": _mean_and_error([game.report.skill for game in games]),
        "cpu_seconds": {"median": round(median(seconds), 1), "worst": round(max(seconds), 1)},
    }


def _tenths(games: list[Coached]) -> list[dict[str, float]]:
    """Positions of one game share its outcome, so it is the games that set the error."""
    rows = []
    for tenth in range(10):
        within = [
            (decision.chance, game.end.board.won, number)
            for number, game in enumerate(games)
            for decision in game.report.decisions
            if min(int(10 * decision.chance), 9) == tenth
        ]
        if within:
            given, won, numbers = np.array(within).T
            surprises = np.bincount(numbers.astype(int), won - won.mean())
            rows.append(
                {
                    "given": round(float(given.mean()), 3),
                    "won": round(float(won.mean()), 3),
                    "error": round(float(np.linalg.norm(surprises)) / len(won), 3),
                    "positions": len(won),
                }
            )
    return rows
