"""A player's one attempt at a daily, from its start to the reveal of the deal."""

from datetime import UTC, date, datetime, timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.dailies.days import daily_for, end_of, start_of
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.play import dealing, ending
from game.play.models import Deal, Game, Result

# How long after midnight an attempt that was begun before it may go on.
OVERTIME = timedelta(hours=1)
_ENDED_PER_SWEEP = 100


def made_by(player: User, first: date, last: date) -> list[Game]:
    """The player's attempts at the dailies of these days."""
    return _begun_between(player.pk, start_of(first), end_of(last))


@prepared
def _begun_between(player: int, start: datetime, end: datetime) -> QuerySet[Game]:
    games = Game.objects.filter(player=player, started_at__gte=start, started_at__lt=end)
    return games.filter(mode=Game.Mode.DAILY).select_related("deal", "result").order_by("pk")


@transaction.atomic
def attempt_today(player: User, suits: int) -> Game:
    """The player's one game on today's deal, started now if they have none."""
    lock_player(player)
    now = timezone.now()
    day = now.astimezone(UTC).date()
    deal = daily_for(day, suits).deal
    if attempt := next((game for game in made_by(player, day, day) if game.deal == deal), None):
        return attempt
    attempt = Game.objects.create(
        player=player,
        deal=deal,
        mode=Game.Mode.DAILY,
        ranked=True,
        started_at=now,
        deadline=end_of(day) + OVERTIME,
    )
    _schedule_reveal(attempt)
    return attempt


def _schedule_reveal(attempt: Game) -> None:
    """Keep the deal secret until midnight, and after that until its last attempt has ended."""
    deal = Deal.objects.filter(pk=attempt.deal_id)
    list(
        deal.select_for_update(no_key=True).values("pk")
    )  # or two that end together would each wait for the other
    latest = _being_played(attempt).aggregate(latest=Max("deadline"))["latest"]
    midnight = end_of(attempt.started_at.date())
    dealing.reveal(attempt.deal, max(midnight, latest or attempt.ended_at or midnight))


@receiver(ending.result_recorded)
def reveal_after_last_attempt(result: Result, **_: object) -> None:
    if result.game.mode == Game.Mode.DAILY and not result.game.bot:
        _schedule_reveal(result.game)


def in_overtime(player: User) -> Game | None:
    """An attempt of the player's that has run past midnight."""
    now = timezone.now()
    today = now.date()
    if now >= start_of(today) + OVERTIME:
        return None
    yesterday = today - timedelta(days=1)
    return next((game for game in made_by(player, yesterday, yesterday) if not game.ended_at), None)


def _being_played(attempt: Game) -> QuerySet[Game]:
    """The unfinished games on the same daily."""
    games = Game.objects.filter(ended_at=None, deadline__gte=attempt.started_at)
    return games.filter(deal=attempt.deal_id, mode=Game.Mode.DAILY)


def end_overdue() -> None:
    try_each(_overdue(timezone.now()), _time_out)


@prepared
def _overdue(now: datetime) -> QuerySet[Game, int]:
    games = Game.objects.filter(ended_at=None, deadline__lte=now, mode=Game.Mode.DAILY)
    return games.values_list("pk", flat=True)[:_ENDED_PER_SWEEP]


def _time_out(game_pk: int) -> None:
    ending.end(game_pk, Game.Outcome.TIMED_OUT)
