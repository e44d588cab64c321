"""What the coach's reports say of a player, over many games."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game.analysis.models import Job
from game.internals.prepared import prepared
from game.percentages import whole_percent

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_LATEST = 200
_RECENT = 20  # reports, so that a habit which has been mended drops out
_KINDS_SHOWN = 3
_FEWEST_MOVES = 10  # a shorter game has too few decisions for its accuracy to mean much
# By the purpose of the better line.
_MISTAKES: dict[str, "StrOrPromise"] = {
    "run": _("Missing a complete run"),
    "column": _("Giving up an empty column"),
    "turn": _("Leaving a card unturned"),
    "suit": _("Missing a build in one suit"),
    "order": _("Leaving cards out of order"),
    "short": _("Digging in the wrong column"),
    "places": _("Leaving few places for the next card"),
    "reach": _("Burying a card"),
    "deal": _("Paying too much to turn a card"),
}


class Report(NamedTuple):
    game: str
    suits: int
    accuracy: float
    costs: dict[str, float]


class Mistake(NamedTuple):
    name: "StrOrPromise"
    points: int  # of the chance of winning, in an average game
    share: int  # of the costliest kind's cost, in percent


class Summary(NamedTuple):
    games: int
    accuracy: int
    mistakes: list[Mistake]


def reports_of(player: int) -> list[Report]:
    """The latest, oldest first. Two jobs for one game count once."""
    return list({row[0]: Report(*row) for row in reversed(_reports(player))}.values())


@prepared
def _reports(player: int) -> QuerySet[Job, Any]:
    own = Job.objects.filter(
        game__player=player, accuracy__isnull=False, game__result__moves__gte=_FEWEST_MOVES
    )
    columns = ("game__public_id", "game__deal__suits", "accuracy", "costs")
    return own.order_by("-game__ended_at", "-game").values_list(*columns)[:_LATEST]


def summary_of(reports: Sequence[Report]) -> Summary | None:
    if not (recent := reports[-_RECENT:]):
        return None
    costs: Counter[str] = Counter()
    for report in recent:
        costs.update({kind: cost for kind, cost in report.costs.items() if kind in _MISTAKES})
    worst = costs.most_common(_KINDS_SHOWN)
    mistakes = [
        Mistake(_MISTAKES[kind], points, round(100 * cost / worst[0][1]))
        for kind, cost in worst
        if (points := round(100 * cost / len(recent)))
    ]
    accuracy = whole_percent(fmean(report.accuracy for report in recent), 100)
    return Summary(len(recent), accuracy, mistakes)
