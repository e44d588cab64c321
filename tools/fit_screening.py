"""Fit the weights with which screening bets on each new card, to the solver's wins.

It plays the deals `fit-0`, `fit-1`... and rewrites game/screening/weights.json. Fit again after
changing the cues in game/screening/cues.py, or the solver's costs.
"""

import argparse
import json
import random
from collections.abc import Iterable, Iterator

import numpy as np

from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal
from game.mind.solver.search import shorten, solve
from game.screening import weights
from game.screening.bets import Bet, bets_of
from game.screening.reveals import reveals_of
from game.screening.weights import RELATION_COUNT, Batch, Floats

_WIDEST = 1100
_SHORTENED = range(0, 600, 8)
_PASSES = 6
_RATE = 0.02
_SHRINKAGE = 120.0  # the precision of each weight's prior, which is normal about 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fit_screening", description=__doc__)
    parser.add_argument("--deals", type=int, default=1500, help="for each number of suits")
    deals = parser.parse_args().deals
    save({suits: fit(solver_games(suits, deals), suits) for suits in SUIT_COUNTS})


def solver_games(suits: SuitCount, deals: int) -> Iterator[list[Bet]]:
    """The bets of each deal's first win, and of a few shortened ones, which tell more."""
    for number in range(deals):
        board = deal(f"fit-{number}", suits)
        if win := solve(board, float("inf"), _WIDEST):
            shortened = [shorten(board, win, float("inf"))] if number in _SHORTENED else []
            for actions in (win, *shortened):
                yield list(bets_of(board, reveals_of(board, actions)[0]))


def fit(games: Iterable[list[Bet]], suits: int) -> dict[str, list[float]]:
    """The weights under which the bets pay most, by Adagrad, a game at a time."""
    rows: dict[str, int] = {}
    batches = []
    for bets in games:
        for role in (role for bet in bets for role, _ in bet.cues):
            rows.setdefault(role, len(rows))
        batch = Batch.of(bets, rows, suits)
        batches.append(batch._replace(cells=batch.cells.astype(np.int16)))  # to save memory
    values = np.zeros((len(rows), RELATION_COUNT))
    squares, order = np.ones_like(values), random.Random(0)
    for _ in range(_PASSES):
        order.shuffle(batches)
        for batch in batches:
            slope = _slope(batch, values) - _SHRINKAGE / len(batches) * values
            squares += slope**2
            values += _RATE * slope / np.sqrt(squares)
    return dict(sorted(zip(rows, (values.round(2) + 0.0).tolist(), strict=True)))


def _slope(batch: Batch, values: Floats) -> Floats:
    """Of the logarithm of the batch's payout, with respect to each weight."""
    errors = -batch.payouts(values) * batch.shares
    errors[np.arange(len(errors)), batch.came] += 1
    by_cue = np.repeat(errors, np.diff(batch.first_cues, append=len(batch.cells)), axis=0)
    sums = np.bincount(batch.cells.ravel(), by_cue.ravel(), values.size)
    return sums.reshape(values.shape).astype(np.float64)


def save(fitted: dict[SuitCount, dict[str, list[float]]]) -> None:
    """A role to a line, so that the file can be read and compared."""

    def lines(by_role: dict[str, list[float]]) -> str:
        return ",\n".join(f"{json.dumps(role)}: {json.dumps(row)}" for role, row in by_role.items())

    parts = (f'"{suits}": {{\n{lines(by_role)}\n}}' for suits, by_role in fitted.items())
    weights.PATH.write_text("{" + ",\n".join(parts) + "}\n")


if __name__ == "__main__":
    main()
