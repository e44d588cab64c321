"""Asking for a position to be evaluated, and reading what the worker has found so far."""

from collections.abc import Iterator
from datetime import timedelta

import msgspec
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.analysis.models import Evaluation
from game.analysis.under_way import refuse_own_game
from game.batches import batches
from game.engine.visible import VisiblePosition
from game.holds.checking import advice_sought
from game.play.models import Game
from game.protocol.pages import EvaluationReport, Outlook
from game.screening.advice import Advice

# Before each search. The costly ones are only for a player who stays on the position.
PAUSES = tuple(timedelta(seconds=seconds) for seconds in (0, 0.3, 1.5, 3))
_KEPT = timedelta(days=7)  # for screening, since a strict game can be paused


def ask(player: User, position: VisiblePosition) -> Evaluation:
    """The player's other positions are searched no further. Raises `Refused`."""
    refuse_own_game(player, position)
    with transaction.atomic():
        lock_player(player)
        theirs = Evaluation.objects.filter(asker=player)
        theirs.filter(due_at__isnull=False).exclude(position=str(position)).update(due_at=None)
        evaluation, _ = theirs.get_or_create(
            asker=player,
            position=str(position),
            defaults={"due_at": timezone.now(), "outline": position.outline()},
        )
        if evaluation.due_at is None and evaluation.depth < len(PAUSES):
            evaluation.due_at = timezone.now() + PAUSES[evaluation.depth]
            evaluation.save(update_fields=["due_at"])
    return evaluation


def report(evaluation: Evaluation) -> EvaluationReport:
    outlook = msgspec.convert(evaluation.outlooks[-1], Outlook) if evaluation.outlooks else None
    return EvaluationReport(outlook, evaluation.depth, len(PAUSES), evaluation.due_at is not None)


@receiver(advice_sought)
def advice_during(game: Game, outlines: list[str], **_: object) -> list[Advice]:
    return list(_advice(game, outlines))


def _advice(game: Game, outlines: list[str]) -> Iterator[Advice]:
    during = Evaluation.objects.filter(asked_at__range=(game.started_at, game.ended_at))
    for batch in batches(outlines):
        for one in during.filter(outline__in=batch):
            outlooks = msgspec.convert(one.outlooks, list[Outlook])
            lines = [line.plays for outlook in outlooks for line in outlook.lines[:1]]
            yield Advice(
                VisiblePosition.parse(one.position), game.ms_since_start(one.asked_at), lines
            )


def forget_old_evaluations() -> None:
    old = Evaluation.objects.filter(asked_at__lt=timezone.now() - _KEPT)
    for batch in batches(old.values_list("pk", flat=True)):
        old.filter(pk__in=batch).delete()
