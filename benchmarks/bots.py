"""The bots' win rates without undo, overall and on the deals of each grade."""

import argparse
import gc
import json
import random
import time
from collections.abc import Sequence
from statistics import fmean, median, stdev
from typing import get_args

from benchmarks.card_luck import game_luck
from game.engine.actions import DealRow, Move
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.bots import play
from game.mind.grading import Grade, grade
from game.mind.hints import hints
from game.mind.levels import LEVELS, paced


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench bots", description=__doc__)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--first", type=int, default=40001, help="the first PySol deal")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, nargs="+", default=SUIT_COUNTS)
    parser.add_argument("--levels", choices=LEVELS, nargs="*", default=list(LEVELS))
    parser.add_argument("--hints", action="store_true", help="also follow the hints (slow)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)

    figures: dict[str, dict[str, object]] = {}
    for suits in options.suits:
        numbers = range(options.first, options.first + options.deals)
        boards = [deal(f"pysol:{number}", suits) for number in numbers]
        grades = [grade(board) for board in boards]
        rows: dict[str, object] = {"deals": {name: grades.count(name) for name in get_args(Grade)}}
        rows |= {level: _bot(level, boards, grades) for level in options.levels}
        if options.hints:
            rows["hints"] = _following_hints(boards, grades)
        for name, row in rows.items():
            print(f"{suits} suit(s), {name}: {row}", flush=True)
        figures[str(suits)] = rows
    if options.json:
        print(json.dumps(figures))
    return 0


def _bot(name: str, boards: list[Board], grades: list[Grade]) -> dict[str, object]:
    level, chance = LEVELS[name], random.Random(1)
    play(deal("warm-up", 4), level)
    games, costs = [], []
    for board in boards:
        before = time.process_time()
        games.append(play(board, level, chance))
        costs.append(time.process_time() - before)
    wins = [list(paced(game.plans, level, chance)) for game in games if game.end.won]
    steadied = {}
    if level.lookahead.playouts:  # the other levels' games are cheaper than measuring their luck
        played = [[action for plan in game.plans for action in plan.actions()] for game in games]
        steadied = _without_luck(boards, played, [game.end.won for game in games])
    return {
        **steadied,
        **_win_rates([game.end.won for game in games], grades),
        "median_actions_to_win": median(map(len, wins)) if wins else None,
        "median_minutes_to_win": round(median(w[-1][0] for w in wins) / 60e3, 1) if wins else None,
        "cpu_seconds_per_game": round(fmean(costs), 3),
        "median_cpu_seconds": round(median(costs), 3),
        "most_cpu_seconds": round(max(costs), 3),
    }


def _following_hints(boards: list[Board], grades: list[Grade]) -> dict[str, object]:
    won, costs, repeats = [], [], 0
    played: list[list[Move | DealRow]] = []
    hints(Playthrough.start(deal("warm-up", 4)))
    gc.freeze()  # as a web process does; here a full collection would also walk all of numba
    for board in boards:
        game, met = Playthrough.start(board), set()
        played.append([])
        while game.board not in met:
            met.add(game.board)
            before = time.process_time()
            advice = hints(game)
            costs.append(1000 * (time.process_time() - before))
            if not advice:
                break
            game = game.play(advice[0])
            played[-1].append(advice[0])
        else:
            repeats += 1
        won.append(game.board.won)
    costs.sort()
    shares = {"median": 0.5, "p99": 0.99, "worst": 1}
    cpu = {name: round(costs[int(share * (len(costs) - 1))], 1) for name, share in shares.items()}
    return {
        **_without_luck(boards, played, won),
        **_win_rates(won, grades),
        "cpu_ms_per_hint": cpu,
        "games_that_repeat": repeats,
    }


def _without_luck(
    boards: list[Board], played: list[list[Move | DealRow]], won: list[bool]
) -> dict[str, object]:
    """The same win rate with less noise, and its standard error."""
    lucks = map(game_luck, boards, played)
    results = [result - luck for result, luck in zip(won, lucks, strict=True)]
    error = stdev(results) / len(results) ** 0.5
    return {"won_without_luck": (round(fmean(results), 3), round(error, 3))}


def _win_rates(won: list[bool], grades: list[Grade]) -> dict[str, object]:
    def rate(wanted: Sequence[str]) -> float | None:
        games = [result for result, name in zip(won, grades, strict=True) if name in wanted]
        return round(sum(games) / len(games), 3) if games else None

    return {"won": rate(grades), "by_grade": {name: rate([name]) for name in get_args(Grade)}}
