"""Coaching every game of a finished race, with the same jobs that the games' own pages use."""

from django.db import transaction
from django.db.models.functions import Coalesce
from msgspec import UNSET

from game.accounts.models import User, lock_player
from game.analysis import jobs
from game.analysis.models import Job
from game.analysis.waits import expected_wait
from game.play import access, log
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.protocol.pages import RaceCoaching
from game.races.models import Race


@transaction.atomic
def ask(player: User, race: Race) -> None:
    """Raises `Refused`."""
    games = _games_of(race)
    lock_player(player)
    Race.objects.select_for_update().get(pk=race.pk)  # its racers all ask at the same moment
    studied = set(jobs.studies_of(games, Job.Kind.COACH).values_list("game", flat=True))
    if unstudied := [game for game in games if game.pk not in studied]:
        jobs.queue_coaching(player, unstudied)


def report(race: Race) -> RaceCoaching:
    """The status is failed if no job is waiting and a game has no report. Raises `Refused`."""
    games = {game.pk: game.public_id for game in _games_of(race)}
    studies = jobs.studies_of(games, Job.Kind.COACH)
    found = list(studies.values_list("game", "accuracy", "touched_at"))
    accuracies = {games[pk]: accuracy for pk, accuracy, _ in found if accuracy is not None}
    done = len(accuracies) == len(games)
    failed = not done and all(accuracy is not None for _, accuracy, _ in found)
    next_up = studies.filter(status=Job.Status.WAITING).first()
    wait = round(expected_wait(next_up).total_seconds()) if next_up else UNSET
    return RaceCoaching(
        status="done" if done else "failed" if failed else "waiting",
        error=ErrorCode.UNAVAILABLE if failed else None,
        started=not wait and any(touched_at for *_, touched_at in found),
        percent=100 if done else 100 * len(accuracies) // len(games),
        findings=None,
        wait_seconds=wait,
        accuracies=accuracies,
    )


def _games_of(race: Race) -> list[Game]:
    """A racer who made no move has no accuracy."""
    if race.ended_at is None or race.deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "the race has not finished")
    seated = race.seats.values(played=Coalesce("ghost", "game"))
    games = log.games().filter(pk__in=seated, result__moves__gt=0).order_by("pk")
    # A ghost's game was played elsewhere, perhaps in a race that is still going on.
    ghosts = set(race.seats.values_list("ghost", flat=True))
    return [game for game in games if game.pk not in ghosts or access.may_know_deal(game)]
