"""How far up the ladder a player is. It is not stored, but read from their seats."""

from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from game.accounts.models import User
from game.internals.prepared import prepared
from game.ladder.rungs import BELOW, STARTS
from game.play.cast import CAST, Bot
from game.races.models import WINNING, Seat


class Step(NamedTuple):
    """One player's record against one bot."""

    bot: Bot
    races: int = 0  # finished ones
    wins: int = 0
    running: str | None = None  # the code of an unfinished race
    latest: int = 0  # the key of the latest race
    open: bool = False

    @property
    def below(self) -> Bot | None:
        return BELOW.get(self.bot)


def steps_of(player: User | None) -> list[Step]:
    """Every rung, from the bottom.

    The first at each number of suits is open, and so are all up to the one above the highest win.
    """
    records = {slug: record for slug, *record in _records(player.pk)} if player else {}
    steps = [Step(bot, *records.get(bot.slug, ())) for bot in CAST]
    reached = max((rung + 1 for rung, step in enumerate(steps) if step.wins), default=0)
    return [
        step._replace(open=rung <= reached or step.bot in STARTS) for rung, step in enumerate(steps)
    ]


def next_of(steps: list[Step]) -> Step:
    """The first unbeaten bot, counting up from the one that was raced last.

    After the top come those that the player skipped. With none left, it is the top one.
    """
    last = steps.index(max(steps, key=lambda step: step.latest))
    return next((step for step in steps[last:] + steps[:last] if not step.wins), steps[-1])


@prepared
def _records(player: int) -> QuerySet[Seat, tuple[Any, ...]]:
    seats = Seat.objects.filter(player=player, race__ladder__isnull=False)
    return seats.values_list("race__ladder__rung").annotate(
        races=Count("place"),
        wins=Count("pk", filter=WINNING),
        running=Max("race__code", filter=Q(race__ended_at=None)),
        latest=Max("race"),
    )
