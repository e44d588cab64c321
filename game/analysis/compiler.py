"""A short-lived process that fills numba's cache, so that the worker has only to load it.

A process never gives back the memory that compiling took. This one loads no Django, and becomes a
new process between the solver and the coach.

It writes a line of `SolvedDeal`s as soon as the solver is ready, for a site that has none. If it
then finds that it has the coach to compile, it writes an empty line.
"""

import os
import subprocess
import sys
from math import inf
from threading import Thread

import msgspec

from game.background_commands import exit_with_input, start_module
from game.engine import seeds
from game.engine.actions import DealRow, Move
from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal

FIRST_DEALS = 10  # for each number of suits
_WIDEST = 150  # of the solver's beam. This wins most deals, and the site may be waiting.


class SolvedDeal(msgspec.Struct, frozen=True):
    seed: str
    suits: SuitCount
    win: list[Move | DealRow]


def start() -> subprocess.Popen[bytes]:
    return start_module(__name__, stdout=subprocess.PIPE)


def _solve_first_deals() -> None:
    from game.mind.solver.search import solve

    tried = [(seeds.pick_seed(), suits) for suits in SUIT_COUNTS * FIRST_DEALS]
    solved = [
        SolvedDeal(seed, suits, win)
        for seed, suits in tried
        if (win := solve(deal(seed, suits), inf, _WIDEST))
    ]
    print(msgspec.json.encode(solved).decode(), flush=True)


def warm_up_coach() -> None:
    """The bots and the analysis board use the same compiled search."""
    from game.mind.coach.coaching import coach

    coach(deal("warm-up", 1), [DealRow()])


def _main() -> None:
    Thread(target=exit_with_input, daemon=True).start()
    from game.mind.compiling import on_first_compilation

    if "coach" not in sys.argv:
        _solve_first_deals()
        os.execv(sys.executable, [*sys.orig_argv, "coach"])
    with on_first_compilation(lambda: print(flush=True)):
        warm_up_coach()
    os._exit(0)  # freeing all that numba holds takes a second


if __name__ == "__main__":
    _main()
