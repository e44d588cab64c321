"""A bot's next plan. All that it is given is a `Table`, in which no hidden card has a face."""

import numpy as np

from game.mind.compiling import compiled
from game.mind.plans import STEP_COST, Plan
from game.mind.small_bots.guessing import reconsider
from game.mind.small_bots.lines import Cards, explore, flatten
from game.mind.small_bots.network import HOPELESS, Floats, judge
from game.mind.solver.states import Records
from game.mind.tables import Table


def choose(
    table: Table,
    deals_left: int,
    suits: int,
    weights: Floats,
    lines: int,
    noise: float,
    whim: int,
    unseen: bytes = b"",
) -> Plan | None:
    """The best of so many lines, judged with an error of up to `noise` that `whim` decides.

    Given the `unseen` faces, it also weighs what each might bring.
    """
    faces = np.frombuffer(unseen, np.uint8)
    path, deals = _choose(*flatten(table), faces, deals_left, suits, weights, lines, noise, whim)
    return Plan(tuple(path), deals) if path or deals else None


@compiled
def _choose(
    cards: Cards,
    heights: Cards,
    unseen: Cards,
    deals_left: int,
    suits: int,
    weights: Floats,
    limit: int,
    noise: float,
    whim: int,
) -> tuple[list[tuple[int, int, int]], bool]:
    for thorough in (False, True):
        lines, pool = explore(cards, heights, limit, deals_left > 0, thorough)
        worth = judge(lines, pool, deals_left, suits, weights)
        for number in range(len(lines)):
            whim = (whim * 48271 + 1) % 2147483647
            worth[number] += noise * whim / 2147483647 - STEP_COST * lines[number].length
        shows_a_card = worth.max() > HOPELESS / 2
        if not shows_a_card:
            best = _tidiest(lines)
        elif len(unseen):
            best = reconsider(lines, pool, worth, unseen, deals_left, suits, weights)
        else:
            best = int(np.argmax(worth))
        deals = shows_a_card and not lines[best].turns
        path = _path(lines, best)
        if deals or len(path):
            break
    return path, deals


@compiled
def _tidiest(lines: Records) -> int:
    """For when no card can be shown: most runs completed, then least mess."""
    best = 0
    for number in range(len(lines)):
        if (lines[number].cards, lines[number].mess) < (lines[best].cards, lines[best].mess):
            best = number
    return best


@compiled
def _path(lines: Records, number: int) -> list[tuple[int, int, int]]:
    path = []
    while number:
        line = lines[number]
        path.append((line.source, line.count, line.target))
        number = line.parent
    return path[::-1]
