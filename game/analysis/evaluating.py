"""The worker's side of the analysis board: one search at a time, the shallowest first."""

from datetime import datetime

import msgspec
from django.db.models import Case, QuerySet, Value, When
from django.utils import timezone

from game.analysis.evaluations import PAUSES
from game.analysis.models import LEASE, Evaluation
from game.engine.visible import VisiblePosition
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.mind.coach.calibration import true_chance
from game.mind.levels import FULL_LOOKAHEAD, Level, Lookahead
from game.mind.search.analysis import PositionAnalysis
from game.protocol.pages import Outlook, RatedLine

# One for each of the `PAUSES`. Everyone's first answer may have to wait for the longest.
_LEVELS = (
    Level(2000, lookahead=Lookahead(contenders=4, lines=120)),
    Level(20_000, lookahead=FULL_LOOKAHEAD),
    Level(100_000, lookahead=FULL_LOOKAHEAD),
    Level(100_000, lookahead=FULL_LOOKAHEAD._replace(lines=2800)),
)
_LINES_SHOWN = 3


def search_next() -> bool:
    """False if no search was due."""
    for pk, due_at in _next_due(timezone.now()):
        claimed = Evaluation.objects.filter(pk=pk, due_at=due_at)
        if claimed.update(due_at=timezone.now() + LEASE) and try_each([pk], _deepen):
            Evaluation.objects.filter(pk=pk).update(due_at=None)
        return True
    return False


@prepared
def _next_due(now: datetime) -> QuerySet[Evaluation, tuple[int, datetime | None]]:
    due = Evaluation.objects.filter(due_at__isnull=False, due_at__lte=now)
    return due.order_by("depth", "due_at").values_list("pk", "due_at")[:1]


def _deepen(pk: int) -> None:
    evaluation = Evaluation.objects.get(pk=pk)
    depth = evaluation.depth + 1
    outlook = outlook_of(VisiblePosition.parse(evaluation.position), _LEVELS[evaluation.depth])
    next_at = timezone.now() + PAUSES[depth] if depth < len(PAUSES) else None
    Evaluation.objects.filter(pk=pk, depth=evaluation.depth).update(
        depth=depth,
        outlooks=[*evaluation.outlooks, msgspec.to_builtins(outlook)],
        # Its player may have moved on meanwhile.
        due_at=next_at and Case(When(due_at__isnull=False, then=Value(next_at))),
    )


def outlook_of(position: VisiblePosition, level: Level) -> Outlook:
    board = position.board()
    analysis = PositionAnalysis(board, level)
    lines = [
        RatedLine(plan.actions(), true_chance(estimate, board))
        for plan, estimate in analysis.best_plans(_LINES_SHOWN)
    ]
    lines.sort(key=lambda line: -line.chance)
    return Outlook(lines[0].chance if lines else true_chance(analysis.estimate(), board), lines)
