"""Playing rooms' bots while their own search is being compiled.

The hints' search needs no numba. So each bot keeps its pace, but plays about as the hard ones do.
"""

import random
from functools import reduce

from game.analysis import bots
from game.analysis.models import Job
from game.engine import rules
from game.fault_isolation import try_each
from game.mind.plans import Plan
from game.play import bot_games
from game.play.cast import BOTS, Bot
from game.play.state import LogEntry
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race


def seat_next_bot() -> bool:
    """False if no bot is wanted. The job's task stays queued, and will find it answered."""
    wanted = Job.objects.waiting().filter(kind=Job.Kind.BOT, touched_at=None).order_by("asked_at")
    if (job := wanted.select_related("race__deal").first()) is None:
        return False
    if try_each([job], _answer):
        wanted.filter(pk=job.pk).update(status=Job.Status.FAILED, error=ErrorCode.UNAVAILABLE)
    return True


def _answer(job: Job) -> None:
    assert job.race
    try:
        bots.seat(job, _play_ahead(job.race, BOTS[job.bot]))
    except Refused as refusal:
        Job.objects.unanswered(job.pk).update(status=Job.Status.FAILED, error=refusal.code)


def _play_ahead(race: Race, bot: Bot) -> list[LogEntry]:
    from game.mind.hint_search import best_plans  # only a process that needs it loads numpy

    board, plans = race.deal.board(), list[Plan]()
    while len(board.runs) < race.goal and (ranked := best_plans(board)):
        plans.append(ranked[0])
        board = reduce(rules.apply, ranked[0].actions(), board)
    won = len(board.runs) >= race.goal
    return bot_games.timed(plans, bot.paced_level, random.Random(), won=won)
