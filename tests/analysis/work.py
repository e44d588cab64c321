"""Finished games to study, and the worker's loop run in the test's own process."""

import msgspec

from game.analysis.models import Job
from game.analysis.worker import run_next_task
from game.engine.actions import Undo
from game.mind.solver import search
from game.play import dealing, starting
from tests.mind.positions import BLUNDER, FORK, GOOD, TOO_LATE
from tools.harness.players import play


def lost_game(player):
    """Its third action loses."""
    game = starting.start_practice(player, dealing.typed_deal("fork", 1), FORK)
    play(game, [*msgspec.to_builtins([GOOD, Undo(), BLUNDER, TOO_LATE]), ["stop"]])
    game.refresh_from_db()
    return game


def run_tasks():
    if Job.objects.exclude(kind=Job.Kind.BOT).exists():
        search.warm_up()  # or compiling would count against the job's time
    while run_next_task():
        pass
