"""A bot's next plan. All that it is given is a `Table`, in which no hidden card has a face."""

from game.engine.advice.planning import STEP_COST, Plan
from game.engine.advice.sight import Table
from game.solver.bots.lines import Cards, explore, flatten
from game.solver.bots.network import Floats, judge
from game.solver.compiling import compiled
from game.solver.states import Records


def choose(
    table: Table, deals_left: int, suits: int, weights: Floats, lines: int, noise: float, whim: int
) -> Plan | None:
    """The best of so many lines, judged with an error of up to `noise` that `whim` decides."""
    path, deals = _choose(*flatten(table), deals_left, suits, weights, lines, noise, whim)
    return Plan(tuple(path), deals) if path or deals else None


@compiled
def _choose(
    cards: Cards,
    heights: Cards,
    deals_left: int,
    suits: int,
    weights: Floats,
    limit: int,
    noise: float,
    whim: int,
) -> tuple[list[tuple[int, int, int]], bool]:
    for thorough in (False, True):
        lines, pool = explore(cards, heights, limit, deals_left > 0, thorough)
        prospects = judge(lines, pool, deals_left, suits, weights)
        best, most = -1, -900.0
        for number in range(len(lines)):
            whim = (whim * 48271 + 1) % 2147483647
            worth = prospects[number] - STEP_COST * lines[number].length + noise * whim / 2147483647
            if worth > most:
                best, most = number, worth
        deals = best >= 0 and not lines[best].turns
        path = _path(lines, best if best >= 0 else _tidiest(lines))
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
