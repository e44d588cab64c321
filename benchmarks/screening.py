"""How soon screening holds a cheat, that it holds no honest player, and what it costs."""

import argparse
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, count, cycle, islice
from statistics import fmean, median, quantiles
from typing import ParamSpec, TypeVar, get_args

from benchmarks import screening_players as players
from benchmarks.screening_players import Player
from game.engine.board import Board
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal
from game.mind.grading import Grade, grade
from game.mind.levels import LEVELS
from game.mind.solver.search import solve, warm_up
from game.screening import programs
from game.screening.choices import count_choices
from game.screening.evidence import Evidence, Shuffle, gather
from game.screening.foreknowledge import THRESHOLD, WINDOW, best_stretches, odds_of
from game.screening.pace import find_sprint
from game.screening.reveals import reveals_of
from game.screening.verdicts import Reason, judge

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
Figures = dict[str, object]

TARGET_GAMES, TARGET_SHARE = 8, 0.95
_CAREERS = 2000  # of a cheat, each drawn from the games that it played
_PICKED_PART = 0.25  # of the honest games
# Each player who cannot see the cards, and its part of the games. The strong ones are slow.
_HONEST: dict[str, tuple[Player, float]] = {
    "careless": (players.careless, 0.1),
    "obvious": (players.obvious, 0.2),
    "peeker": (players.peeker, 0.05),
    "easy": (partial(players.bot, "easy"), 0.2),
    "medium": (partial(players.bot, "medium"), 0.446),
    "hard": (partial(players.bot, "hard"), 0.0036),
    "expert": (partial(players.bot, "expert"), 0.0004),
}
# Each cheat, and how many games it plays for each that the solver plays.
_CHEATS: dict[str, tuple[Player, float]] = {
    "solver": (players.solver, 1),
    "solver, shortened": (players.shortening_solver, 0.15),
    "next row only": (players.row_cheat, 0.5),
}


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench screening", description=__doc__)
    add = partial(parser.add_argument, type=int)
    add("--deals", default=300, help="that the solver plays, for each number of suits")
    add("--games", default=20_000, help="by players who cannot see the cards")
    add("--graded", default=60, help="deals, for each number of suits")
    add("--timed", default=60, help="games on which each check is timed")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)

    figures: dict[str, Figures] = {}

    def report(name: str, row: Figures) -> None:
        figures[name] = row
        print(f"{name}: {row}", flush=True)

    warm_up()
    met = True
    for name, (player, part) in _CHEATS.items():
        for suits in SUIT_COUNTS:
            games = _cheated(player, suits, max(WINDOW, round(part * options.deals)))
            for shuffle, evidence in games.items():
                needed = _games_until_held(evidence)
                report(f"{name}, {suits} suit(s), {shuffle}", _speed(evidence, needed))
                met &= player is players.row_cheat or _within(needed, TARGET_GAMES) >= TARGET_SHARE
    pools = _picked_deals(options.graded)
    for name, (player, part) in _HONEST.items():
        row = _honest(name, player, max(1, round(part * options.games)), pools)
        report(f"honest, {name}", row)
        met &= not row["held"]
    report("program", _programs(options.timed))
    report("cpu_ms", _costs(options.timed))
    report("in all", {"threshold": THRESHOLD, "cpu_s": round(time.process_time()), "met": met})
    if options.json:
        print(json.dumps(figures))
    return 0 if met else 1


def _fresh_deals(name: str, suits: Sequence[SuitCount] = SUIT_COUNTS) -> Iterator[Board]:
    """None had a part in fitting the weights."""
    return map(deal, (f"screening {name} {number}" for number in count()), cycle(suits))


def _cheated(player: Player, suits: SuitCount, deals: int) -> dict[Shuffle, list[Evidence]]:
    """The same games, as the site weighs a plain deal, and as it weighs a picked one."""
    chance = random.Random(0)
    games = [(one, player(one, chance)) for one in islice(_fresh_deals("cheat", [suits]), deals)]
    return {
        shuffle: [gather(board, actions, shuffle=shuffle) for board, actions in games]
        for shuffle in (Shuffle.PLAIN, Shuffle.PICKED)
    }


def _games_until_held(games: list[Evidence]) -> list[int]:
    """For each career, or one more than the window if it is not held by then."""
    chance, needed = random.Random(0), []
    for _ in range(_CAREERS):
        stretches = (verdict.stretch for verdict in judge(chance.sample(games, WINDOW)))
        needed.append(1 + min((one.last for one in stretches if one), default=WINDOW))
    return needed


def _within(needed: list[int], games: int) -> float:
    return round(fmean(number <= games for number in needed), 3)


def _speed(games: list[Evidence], needed: list[int]) -> Figures:
    return {
        "deals": len(games),
        "mean_power": round(fmean(game.odds.power for game in games if game.odds), 2),
        "median_games": middle if (middle := median(needed)) <= WINDOW else None,
        f"held_within_{TARGET_GAMES}": _within(needed, TARGET_GAMES),
        f"held_within_{WINDOW}": _within(needed, WINDOW),
    }


def _picked_deals(graded: int) -> list[list[Board]]:
    """The winnable deals of each grade, as the site's pool picks them."""
    by_grade = defaultdict(list)
    for board in islice(_fresh_deals("pool"), graded * len(SUIT_COUNTS)):
        if solve(board, 2):
            by_grade[grade(board)].append(board)
    return [by_grade[name] for name in get_args(Grade) if by_grade[name]]


def _honest(name: str, player: Player, games: int, pools: list[list[Board]]) -> Figures:
    """One career on plain deals, and careers on each grade's deals until the games are made up."""
    chance, picked = random.Random(0), round(games * _PICKED_PART)
    careers = [(Shuffle.PLAIN, list(islice(_fresh_deals(name), games - picked)))]
    for pool in cycle(pools):
        if not picked:
            break
        careers.append((Shuffle.PICKED, chance.sample(pool, min(picked, len(pool)))))
        picked -= len(careers[-1][1])
    played, won = [], []
    for shuffle, boards in careers:
        career = [(board, player(board, chance)) for board in boards]
        played.append([gather(*game, shuffle=shuffle) for game in career])
        won.append([*compress(played[-1], (reveals_of(*game)[1].board.won for game in career))])
    verdicts = (verdict for career in played for verdict in judge(career))
    return {
        "games": games,
        "careers": len(careers),
        "held": sum(Reason.FOREKNOWLEDGE in verdict.reasons for verdict in verdicts),
        "highest": _highest(played),
        "highest_in_wins_alone": _highest(won),  # which the proof does not cover
    }


def _highest(careers: list[list[Evidence]]) -> float | None:
    powers = ([verdict.power for verdict in judge(career)] for career in careers)
    reached = (round(stretch.power, 1) for each in powers for stretch in best_stretches(each))
    return max(reached, default=None)


def _programs(games: int) -> Figures:
    """How many of each bot's games are recognised, and how long other players keep with a bot."""
    figures: Figures = {}
    for level in LEVELS:
        boards = list(islice(_fresh_deals(level), 5 * games if LEVELS[level].noise else 3))
        found = [programs.find_program(one, players.bot(level, one, None)) for one in boards]
        named = sum(match is not None and match.name == level for match in found)
        figures[level] = f"{named} of {len(boards)} named"
    chance, shared = random.Random(0), []
    for board in islice(_fresh_deals("others"), games):
        for name in ("obvious", "medium"):
            line = programs.standing_line(board, _HONEST[name][0](board, chance))
            for program in programs.PROGRAMS.values():
                common = programs.moves_in_common(line, program)
                shared.append(count_choices(line[:common])[0])
    return figures | {"others": len(shared), "most_choices_shared": max(shared)}


def _costs(games: int) -> Figures:
    """On the solver's wins, which show every card, and which no bot plays."""
    costs = defaultdict(list)

    def timed(
        check: Callable[_Arguments, _Result], *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Result:
        before = time.process_time()
        result = check(*args, **kwargs)
        costs[check.__name__].append(1000 * (time.process_time() - before))
        return result

    career = []
    for board in islice(_fresh_deals("timed"), max(2, games)):
        actions = players.solver(board, random.Random(0))
        times_ms = [1000 * number for number in range(1, len(actions) + 1)]
        reveals, _ = timed(reveals_of, board, actions)
        timed(find_sprint, reveals, times_ms)
        timed(odds_of, board, reveals)
        career.append(timed(gather, board, actions, times_ms, shuffle=Shuffle.PLAIN))
        timed(judge, career[-WINDOW:])
        timed(programs.find_program, board, actions)
    return {
        name: {"median": round(median(ms), 2), "p95": round(quantiles(ms, n=20)[-1], 2)}
        for name, ms in costs.items()
    }
