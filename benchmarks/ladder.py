"""How hard each rung of the ladder is: the share of races that a fixed panel wins against it."""

import argparse
import json
import random
from collections.abc import Sequence
from functools import reduce
from itertools import groupby, pairwise
from statistics import fmean, median, stdev
from typing import NamedTuple

import benchmarks.load  # noqa: F401 (sets Django up)
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.engine.scoring import progress
from game.ladder import book
from game.ladder.rungs import TIME_LIMIT
from game.mind.bots import play
from game.mind.levels import Level
from game.mind.plans import Plan
from game.play import bot_games
from game.play.cast import CAST, Bot
from game.play.state import LogState
from game.races.placing import places

# None is a level of the site, whose moves it would repeat. Each races at every pace.
SKILLS = {
    "novice": Level(30, noise=1.6, move_cost=0.11),
    "casual": Level(70, noise=0.5, move_cost=0.06),
    "good": Level(250, noise=0.2, move_cost=0.04),
    "strong": Level(3000, noise=0.2, move_cost=0.04),
}
MOVE_MS = (1000, 1500, 2250, 3400)
_THOUGHT_PER_MOVE = 1.7


class Heat(NamedTuple):
    """One rung on one deal."""

    bot: LogState
    beaten_by: dict[str, float]  # for each skill, the share of its paces


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench ladder", description=__doc__)
    parser.add_argument("--pysol", type=int, metavar="N", help="deals 1 to N, to tune on")
    parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, help="only the rungs at these")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)

    measured = [rung for rung in CAST if options.suits in (None, rung.suits)]
    heats: dict[Bot, list[Heat]] = {rung: [] for rung in measured}
    figures = {}
    for suits, group in groupby(measured, lambda rung: rung.suits):
        rungs = list(group)
        numbered = (book.PlayedDeal(f"pysol:{n + 1}", suits) for n in range(options.pysol or 0))
        for played in list(map(book.completed, numbered)) or book.shipped(suits).values():
            for rung, heat in zip(rungs, _race(played, rungs), strict=True):
                heats[rung].append(heat)
        for rung in rungs:
            figures[rung.name] = _figures(heats[rung])
            print(f"{rung.name}: {figures[rung.name]}", flush=True)
    misplaced = [
        upper.name
        for lower, upper in pairwise(measured)
        if fmean(_panel_shares(heats[upper])) >= fmean(_panel_shares(heats[lower]))
    ]
    print(f"No harder than the rung below: {', '.join(misplaced) or 'none'}")
    if options.json:
        print(json.dumps({"rungs": figures, "misplaced": misplaced}))
    return 1 if misplaced else 0


def _race(played: book.PlayedDeal, rungs: list[Bot]) -> list[Heat]:
    board, chance = deal(played.seed, played.suits), random.Random(played.seed)
    panel = {}
    for skill, player in SKILLS.items():
        levels = [
            player._replace(thought_ms=round(ms * _THOUGHT_PER_MOVE), move_ms=ms) for ms in MOVE_MS
        ]
        plans, end = play(board, player, chance)
        panel[skill] = [_at_the_limit(board, plans, end.won, level, chance) for level in levels]

    def heat(rung: Bot) -> Heat:
        run = played.runs[rung.level]
        bot = _at_the_limit(board, run.plans(), run.won, rung.paced_level, chance)
        return Heat(bot, {s: fmean(_beats(one, bot) for one in panel[s]) for s in SKILLS})

    return list(map(heat, rungs))


def _at_the_limit(
    board: Board, plans: list[Plan], won: bool, level: Level, chance: random.Random
) -> LogState:
    lines = bot_games.timed(plans, level, chance, won=won)
    in_time = (line for line in lines if line.at_ms <= TIME_LIMIT.total_seconds() * 1000)
    return reduce(LogState.after, in_time, LogState(Playthrough.start(board), progress(board)))


def _beats(one: LogState, other: LogState) -> bool:
    return places({1: one, 2: other})[2] == 2


def _panel_shares(heats: list[Heat]) -> list[float]:
    return [fmean(heat.beaten_by.values()) for heat in heats]


def _figures(heats: list[Heat]) -> dict[str, object]:
    wins = [heat.bot.best_ms for heat in heats if heat.bot.cards.board.won]
    shares = _panel_shares(heats)
    return {
        "clears": round(len(wins) / len(heats), 2),
        "median_minutes": round(median(wins) / 60e3, 1) if wins else None,
        "beaten": round(fmean(shares), 3),
        "standard_error": round(stdev(shares) / len(shares) ** 0.5, 3) if shares[1:] else None,
        **{skill: round(fmean(heat.beaten_by[skill] for heat in heats), 2) for skill in SKILLS},
    }
