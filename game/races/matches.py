"""A match is a chain of races, each pointing to the next, which the whole room follows.

A series of rematches is a match with no set length. Each function may raise `Refused`.
"""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from game.accounts.models import User
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle, lobby
from game.races.locking import changing
from game.races.models import Race, Seat, banned_from, rounds_of, unseated_latecomers
from game.races.roster import Roster
from game.races.terms import Terms

# Sent with the new `race`, the `previous` one and the levels of its `bots`, in one transaction.
rematch_opened = Signal()


def present_round(race: Race) -> Race:
    """The latest round of its match. A lobby that closed does not count, unless it is the first."""
    if race.series_id is None and race.ended_at is None:
        return race
    alive = Q(ended_at=None) | Q(starts_at__isnull=False) | Q(series=None)
    present = rounds_of(race.match_pk).filter(alive).select_related("deal").latest("pk")
    if lifecycle.finish_if_overdue(present):
        present.refresh_from_db()
    return present


def latest_round(race: Race) -> Race:
    """The round that its group has got to, through every "Play again"."""
    present = present_round(race)
    while present.final and present.rematch and present.rematch.phase is not Phase.EXPIRED:
        present = present_round(present.rematch)
    return present


def is_over(present: Race) -> bool:
    return present.phase is Phase.EXPIRED or (present.final and present.ended_at is not None)


def join(race: Race, player_pk: int, nickname: str = "") -> Race:
    """A seat in the present round if it has yet to start, or else in the next."""
    present = present_round(race)
    try:
        lobby.join(present.pk, player_pk, nickname)
    except Refused as refusal:
        if refusal.code is not ErrorCode.ALREADY_STARTED:
            raise
    else:
        # A seat in a round that has ended is no promise of one in the next.
        if present.ended_at is None or present.final:
            return present
    with changing(present.pk) as locked:
        if not _was_followed(locked):
            _queue(locked, player_pk, nickname)
            return present
    return join(race, player_pk, nickname)


def join_by_code(race: Race, player_pk: int, nickname: str = "") -> Race:
    """A seat in the race itself or, if its match has set rounds, in whichever comes next."""
    if race.has_set_rounds:
        return join(latest_round(race), player_pk, nickname)
    lobby.join(race.pk, player_pk, nickname)
    return race


def _was_followed(race: Race) -> bool:
    """Whether the match has moved on, as it may have while waiting for the lock."""
    return present_round(race).pk != race.pk


def _queue(race: Race, player_pk: int, nickname: str) -> None:
    player = lobby.welcome(race, player_pk)
    if not race.takes_latecomers or race.phase is Phase.EXPIRED:
        raise Refused(ErrorCode.MATCH_OVER, "no round is left to join")
    others = unseated_latecomers(race).exclude(player=player)
    if race.seats.exclude(player=player).count() + others.count() >= race.capacity:
        raise Refused(ErrorCode.ROOM_FULL, "every seat is taken")
    name = Roster(race).name(player, nickname)
    race.latecomers.get_or_create(player=player, defaults={"nickname": name})


def open_rematch(race_pk: int, player_pk: int, *, new_match: bool = False) -> Race:
    """The same terms on a fresh deal: the next round, or a `new_match` once this one is over.

    Once there is one, anyone who asks is given that.
    """
    with changing(race_pk) as race:
        if race.phase is not Phase.FINISHED:
            raise Refused(ErrorCode.NOT_FINISHED, "the race has not finished")
        if race.rematch and race.rematch.phase is not Phase.EXPIRED:
            return race.rematch
        if race.final and (not new_match or race.kind == Race.Kind.CLUB):
            raise Refused(ErrorCode.MATCH_OVER, "that was the last round")
        seats = list(race.seats.select_related("player", "ghost", "game__result"))
        present = attendance.count(race).seats
        _require_say(race, seats, present, player_pk)
        staying = [seat.player_id for seat in seats if _stays(race, seat, present, player_pk)]
        late = race.latecomers.values_list("player_id", flat=True)
        banned = banned_from(race.pk)
        players = [pk for pk in (*staying, *late) if pk and pk not in banned]
        hosting = attendance.has_host(race, seats, present) and not race.anytime
        host = User.objects.get(pk=race.host_id if hosting and race.host_id else player_pk)
        race.rematch = following = lifecycle.arrange(
            host,
            replace(Terms.of(race), host_plays=host.pk in players),
            rivals=players,
            after=None if race.final else race,
        )
        race.latecomers.all().delete()
        for banned_pk in banned:
            following.bans.create(player_id=banned_pk)
        if (away := _away_host(race, seats, players)) and away not in (host.pk, *banned):
            following.away_host_id = away
            following.save(update_fields=["away_host"])
        bots = [seat.ghost.bot for seat in seats if seat.ghost and seat.ghost.bot]
        rematch_opened.send(sender=Race, race=following, previous=race, bots=bots)
        return following


def _away_host(race: Race, seats: list[Seat], staying: list[int]) -> int | None:
    """Whose the next round is if they come back. A racer who lost their seat has left for good."""
    host = race.away_host_id or race.host_id
    left = host not in staying and any(seat.player_id == host for seat in seats)
    return None if left or race.anytime else host


def _require_say(race: Race, seats: list[Seat], present: frozenset[int], player_pk: int) -> None:
    """A match of set rounds goes at its host's pace, unless they have gone."""
    if player_pk == race.host_id:
        return
    if all(seat.player_id != player_pk for seat in seats):
        raise Refused(ErrorCode.NOT_SEATED, "only a racer can ask for a rematch")
    if race.has_set_rounds and not race.final and race.host_id:
        lately = race.ended_at and race.ended_at > timezone.now() - lifecycle.HOST_ABSENCE
        if lately or attendance.has_host(race, seats, present):
            raise Refused(ErrorCode.HOST_ONLY, "the host opens the next round")


def _stays(race: Race, seat: Seat, present: frozenset[int], asker: int) -> bool:
    """Between friendly rounds, a phone may sleep and keep its seat."""
    if seat.player is None or not seat.player.is_active:
        return False
    if seat.player.is_bot and not race.allow_bots:  # it has become one since the race
        return False
    if seat.pk in present or seat.player_id == asker:
        return True
    committed = race.anytime or (race.has_set_rounds and not race.final and not race.rated)
    return committed and seat.game is not None and seat.game.result.moves > 0


@transaction.atomic
def close(race_pk: int, player_pk: int) -> None:
    """No later round is played, and no later run. What is under way finishes first."""
    present = present_round(Race.objects.get(pk=race_pk))
    # Rounds are locked in their order, as opening one does.
    before = Race.objects.filter(rematch=present).first() if present.series_id else None
    with changing((before or present).pk), changing(present.pk) as race:
        lobby.require_host(race, player_pk)
        moved_on = race.ended_at is not None and _was_followed(race)
        unplayed = race.phase is Phase.LOBBY and not race.anytime
        if unplayed:
            race.ended_at = timezone.now()
        elif not moved_on:
            race.final = True
            race.latecomers.all().delete()
        if race.closes_at and not race.ended_at:
            race.closes_at = min(race.closes_at, timezone.now())
            lifecycle.gather(race)
    if moved_on:
        close(race_pk, player_pk)
    elif unplayed and before:
        with changing(before.pk) as last:
            last.final, last.rematch = True, None
