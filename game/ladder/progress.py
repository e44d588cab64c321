"""How far up the ladder a player is. It is not stored, but read from their seats."""

from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from game.accounts.models import User
from game.internals.prepared import prepared
from game.ladder.rungs import RUNGS, Rung
from game.races.models import WINNING, Seat


class Step(NamedTuple):
    """One player's record on one rung."""

    rung: Rung
    races: int = 0  # finished ones
    wins: int = 0
    running: str | None = None  # the code of an unfinished race
    open: bool = False


def steps_of(player: User | None) -> list[Step]:
    """Every rung, from the bottom. Those up to the one above the highest win are open."""
    records = {slug: record for slug, *record in _records(player.pk)} if player else {}
    steps = [Step(rung, *records.get(rung.slug, ())) for rung in RUNGS]
    highest_win = max((step.rung.number for step in steps if step.wins), default=0)
    return [step._replace(open=step.rung.number <= highest_win + 1) for step in steps]


def next_of(steps: list[Step]) -> Step:
    """The highest open rung."""
    return next(step for step in reversed(steps) if step.open)


@prepared
def _records(player: int) -> QuerySet[Seat, tuple[Any, ...]]:
    seats = Seat.objects.filter(player=player, race__ladder__isnull=False)
    return seats.values_list("race__ladder__rung").annotate(
        races=Count("place"),
        wins=Count("pk", filter=WINNING),
        running=Max("race__code", filter=Q(race__ended_at=None)),
    )
