"""Finished games to study, and the worker's loop run in the test's own process."""

import msgspec
from django.utils import timezone

from game.analysis import jobs
from game.analysis.evaluating import search_next
from game.analysis.models import Evaluation, Job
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


def dealt_away(player, *before_each_deal):
    """A two-suit game in which the player only dealt, which any coach finds costly."""
    game = starting.start_practice(player, dealing.typed_deal("pysol:2", 2))
    play(game, [*[*before_each_deal, ["deal"]] * 5, ["stop"]])
    game.refresh_from_db()
    return game


def coached(game):
    """Has the game coached, and returns the job."""
    job = jobs.ask_for_study(game.player, game, Job.Kind.COACH)
    run_tasks()
    job.refresh_from_db()
    return job


def search_once():
    """Runs one search for the analysis board, without its pause. False if none is wanted."""
    Evaluation.objects.filter(due_at__isnull=False).update(due_at=timezone.now())
    return search_next()
