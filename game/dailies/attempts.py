"""Starting a try at a daily, and revealing the deal once its first attempts have ended.

A player's first try is their *attempt* if it is begun on the deal's date. Only that one is on the
date's table. Any other is a later try.
"""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Max, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from game.accounts.models import User, lock_player
from game.accounts.zones import UTC_ZONE
from game.dailies import days
from game.dailies.history import tries_of
from game.dailies.models import Daily, TryZone
from game.fault_isolation import try_each
from game.internals.prepared import prepared
from game.play import dealing, ending
from game.play.models import Deal, Game, Result

_ENDED_PER_SWEEP = 100


@prepared
def tries_at(player: int, deal: int) -> QuerySet[Game]:
    """A player's tries at one daily's deal, oldest first."""
    return tries_of(player).filter(deal=deal).select_related("deal", "result")


@transaction.atomic
def attempt_today(
    player: User, suits: int, zone: ZoneInfo = UTC_ZONE, *, again: bool = False
) -> Game:
    """The player's try under way at today's deal, or else their first, which may start now.

    With `again`, a player whose tries have all ended gets a new one.
    """
    lock_player(player)
    now = timezone.now()
    daily = days.daily_for(now.astimezone(zone).date(), suits)
    if tries := tries_at(player.pk, daily.deal_id):
        if again or any(game.ended_at is None for game in tries):
            return _resume_or_start(player, daily, tries, zone, now)
        return tries[0]
    if not daily.deal.secret:  # revealed at UTC's midnight, before the site knew of time zones
        return _resume_or_start(player, daily, tries, zone, now)
    deadline = days.end_of(daily.day, zone) + days.OVERTIME
    attempt = _start(player, daily, zone, now, mode=Game.Mode.DAILY, ranked=True, deadline=deadline)
    _schedule_reveal(attempt, daily.day)
    return attempt


@transaction.atomic
def later_try(
    player: User, day: date, suits: int, zone: ZoneInfo, abandon: str = ""
) -> Game | None:
    """The player's try under way at that date's deal, or else a new one. Never an attempt.

    The try whose id is `abandon` ends first. None if a try would spoil their attempt, because
    the date is today or still to come, and they have not played it.
    """
    lock_player(player)
    now, known = timezone.now(), days.find(day, suits)
    tries = tries_at(player.pk, known.deal_id) if known else []
    if not tries and day >= now.astimezone(zone).date():
        return None
    if abandoned := next((game for game in tries if game.public_id == abandon), None):
        ending.end(abandoned.pk, Game.Outcome.STOPPED)
        tries.remove(abandoned)
    return _resume_or_start(player, known or days.daily_for(day, suits), tries, zone, now)


def _resume_or_start(
    player: User, daily: Daily, tries: list[Game], zone: ZoneInfo, now: datetime
) -> Game:
    for game in reversed(tries):
        if game.deadline and game.deadline <= now:
            _time_out(game.pk)  # in case no sweep has yet
        elif game.ended_at is None:
            return game
    return _start(player, daily, zone, now, mode=Game.Mode.LATER_TRY)


def _start(player: User, daily: Daily, zone: ZoneInfo, now: datetime, **terms: object) -> Game:
    game = Game.objects.create(player=player, deal=daily.deal, started_at=now, **terms)
    TryZone.objects.create(game=game, name=zone.key)
    return game


def _schedule_reveal(attempt: Game, day: date) -> None:
    """Keep the deal secret until its date, and then its last attempt, has ended everywhere."""
    # Without the lock, two attempts that end together would each wait for the other.
    list(Deal.objects.filter(pk=attempt.deal_id).select_for_update(no_key=True).values("pk"))
    latest = _being_played(attempt).aggregate(latest=Max("deadline"))["latest"]
    moments = (days.end_everywhere(day), latest or attempt.ended_at)
    dealing.reveal(attempt.deal, max(filter(None, moments)))


@receiver(ending.result_recorded)
def reveal_after_last_attempt(result: Result, **_: object) -> None:
    game = result.game
    if game.mode == Game.Mode.DAILY and not game.bot and game.deal.secret:
        for day in Daily.objects.filter(deal=game.deal_id).values_list("day", flat=True):
            _schedule_reveal(game, day)


def _being_played(attempt: Game) -> QuerySet[Game]:
    """The unfinished attempts at the same daily. A later try has no deadline to wait for."""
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
