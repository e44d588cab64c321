"""Asking the worker for something, within each player's allowance. May raise `Refused`."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

from game.accounts.models import User, lock_player
from game.analysis import tasks
from game.analysis.models import LEASE, Drill, Job
from game.analysis.under_way import refuse_own_game
from game.analysis.waits import expected_wait
from game.batches import batches
from game.engine.visible import VisiblePosition
from game.mind.coach.parting import Line
from game.play import access
from game.play.cast import BOTS, Bot
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.races import lobby
from game.races.matches import round_opened
from game.races.models import Race

# For each player and kind of job: how many may wait at once, and be asked for in an hour.
ALLOWANCE = {
    Job.Kind.COACH: (2, 60),
    Job.Kind.REVIEW: (2, 30),
    Job.Kind.SOLUTION: (2, 30),
    Job.Kind.BOT: (7, 120),
    Job.Kind.DRILL: (2, 240),
}
_MARGIN = 2  # a job is admitted only if its patience outlasts this many times its expected wait
_JOBS_KEPT = timedelta(days=30)
_TASKS_KEPT = timedelta(days=1)
_STUDY_PATIENCE = timedelta(minutes=10)
_BULK_PATIENCE = timedelta(minutes=30)
_URGENT_PATIENCE = timedelta(seconds=60)


def studies_of(games: Iterable[Game | int], kind: Job.Kind) -> QuerySet[Job]:
    """Those that are made or on their way. Everyone who asks shares them."""
    alive = Q(status=Job.Status.DONE) | Q(status=Job.Status.WAITING, expires_at__gt=timezone.now())
    return Job.objects.filter(alive, game__in=games, kind=kind).order_by("asked_at")


def study_of(game: Game, kind: Job.Kind) -> Job | None:
    return studies_of([game], kind).first()


def may_study(game: Game, viewer: int | None, kind: Job.Kind) -> bool:
    """The coach needs only the cards that a replay shows. The solver would give away the rest."""
    return access.may_replay(game, viewer) if kind == Job.Kind.COACH else access.may_know_deal(game)


@transaction.atomic
def ask_for_study(player: User, game: Game, kind: Job.Kind) -> Job:
    if not may_study(game, player.pk, kind):
        raise Refused(ErrorCode.FORBIDDEN, "the deal is still secret")
    if game.rules.on_trust and game.position:  # whose cards could be copied from any table
        refuse_own_game(player, VisiblePosition.of(game.opening()))
    lock_player(player)  # or concurrent requests could all pass the limit check
    return study_of(game, kind) or _queue(Job(kind=kind, asker=player, game=game), _STUDY_PATIENCE)


@transaction.atomic
def ask_for_verdict(drill: Drill, line: Line) -> Job:
    lock_player(drill.player)
    job = Job(kind=Job.Kind.DRILL, asker=drill.player, drill=drill, line=msgspec.to_builtins(line))
    return _queue(job, _URGENT_PATIENCE)


def queue_coaching(player: User, games: list[Game]) -> None:
    """One race at a time, of any size. These have their own queue, behind all other jobs."""
    if Job.objects.waiting().filter(in_bulk=True, asker=player).exists():
        raise Refused(ErrorCode.TOO_FAST, "your last race is still being coached")
    _require_short_wait(Job(kind=Job.Kind.COACH, in_bulk=True), _BULK_PATIENCE)
    for place, game in enumerate(games):
        job = Job(kind=Job.Kind.COACH, asker=player, game=game, in_bulk=True)
        _enqueue(job, _BULK_PATIENCE + place * LEASE, tasks.IN_BULK)  # each waits for those before


@transaction.atomic
def ask_for_bot(player: User, race: Race, bot: Bot) -> Job:
    lobby.require_free_seat(race)
    race.format.require_bot_allowed(race, player.pk)
    lock_player(player)
    return _queue(_bot_job(player, race, bot), _URGENT_PATIENCE)


def _bot_job(asker: User | None, race: Race, bot: Bot) -> Job:
    return Job(kind=Job.Kind.BOT, asker=asker, race=race, bot=bot.slug, level=bot.level)


@receiver(round_opened)
def bring_bots_back(race: Race, previous: Race, bots: list[str], **_: object) -> None:
    """In an open-ended match, bots count towards the host's hourly limit. Any over it drop out."""
    # A bot that was too late for one round plays the next.
    missed = Job.objects.filter(race=previous).exclude(status=Job.Status.DONE)
    with suppress(Refused):
        for slug in [*bots, *missed.values_list("bot", flat=True)]:
            job = _bot_job(race.host, race, BOTS[slug])
            _queue(job, _URGENT_PATIENCE, rematch_limit=race.capacity)


def _queue(job: Job, patience: timedelta, *, rematch_limit: int = 0) -> Job:
    usual, per_hour = ALLOWANCE[Job.Kind(job.kind)]
    theirs = Q(kind=job.kind, in_bulk=False, asker=job.asker)
    this_hour = Job.objects.filter(theirs, asked_at__gt=job.asked_at - timedelta(hours=1))
    waiting = Job.objects.waiting().filter(theirs).count()
    mid_match = job.race and job.race.round > 1 and job.race.match.has_set_rounds
    over_hourly_limit = not (rematch_limit and mid_match) and this_hour.count() >= per_hour
    if waiting >= (rematch_limit or usual) or over_hourly_limit:
        raise Refused(ErrorCode.TOO_FAST, "you have asked for too many of these")
    if not rematch_limit:  # a rematch's bot that comes too late is kept for the next round
        _require_short_wait(job, patience)
    _enqueue(job, patience, tasks.URGENT if job.kind in Job.URGENT_KINDS else 0)
    return job


def _require_short_wait(job: Job, patience: timedelta) -> None:
    if _MARGIN * expected_wait(job) > patience:
        raise Refused(ErrorCode.UNAVAILABLE, "the worker is too busy")


def _enqueue(job: Job, patience: timedelta, priority: int) -> None:
    job.expires_at = job.asked_at + patience
    job.save()
    tasks.run_job.using(priority=priority).enqueue(str(job.pk))


def requeue_abandoned_tasks() -> None:
    """django-tasks leaves a task running for ever if its worker dies."""
    abandoned = DBTaskResult.objects.running().filter(started_at__lte=timezone.now() - LEASE)
    if abandoned.exists():
        abandoned.update(status=TaskResultStatus.READY)


def forget_old_jobs() -> None:
    """A coach's report lasts as long as its game has a player. The rest can be made again."""
    now = timezone.now()
    kept = Q(accuracy__isnull=False, game__player__isnull=False)
    old = Job.objects.filter(~kept, asked_at__lt=now - _JOBS_KEPT)
    for batch in batches(old.values_list("pk", flat=True)):
        Job.objects.filter(pk__in=batch).delete()
    DBTaskResult.objects.filter(enqueued_at__lt=now - _TASKS_KEPT).delete()
