"""Moving a match from round to round, which its whole room follows. May raise `Refused`."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from game.accounts.models import User
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle, lobby
from game.races.locking import changing
from game.races.models import EXPIRED, Race, Seat, banned_from, unseated_latecomers
from game.races.roster import Roster
from game.races.terms import Terms

# Sent with the new `race`, the `previous` one and the levels of its `bots`, in one transaction.
round_opened = Signal()


def present_round(race: Race) -> Race:
    """The latest round of its match. A lobby that closed does not count, unless it is the first."""
    if race.round == 1 and race.ended_at is None:
        return race
    (present,) = _last_round(race.match_id)
    if lifecycle.finish_if_overdue(present):
        present.refresh_from_db()
    return present


@prepared
def _last_round(match_pk: int) -> QuerySet[Race]:
    rounds = Race.objects.filter(~EXPIRED | Q(round=1), match=match_pk)
    return rounds.select_related("deal", "match").order_by("-pk")[:1]


def following(race: Race) -> Race | None:
    """The next round or, after "Play again", the first round of the next match."""
    if race.phase is not Phase.FINISHED:
        return None
    found = _first_after(race.match_id) if race.final else _round(race.match_id, race.round + 1)
    return next(iter(found), None)


@prepared
def _round(match_pk: int, number: int) -> QuerySet[Race]:
    return Race.objects.filter(~EXPIRED, match=match_pk, round=number)


@prepared
def _first_after(match_pk: int) -> QuerySet[Race]:
    return Race.objects.filter(~EXPIRED, match__previous=match_pk, round=1)


def latest_round(race: Race) -> Race:
    """The round that the group has reached, following "Play again" into later matches."""
    present = present_round(race)
    while present.final and (next_match := following(present)):
        present = present_round(next_match)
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
        # A racer of a round that has ended must still queue for the next.
        if present.ended_at is None or present.final:
            return present
    with changing(present.pk) as locked:
        if not _was_followed(locked):
            _queue(locked, player_pk, nickname)
            return present
    return join(race, player_pk, nickname)


def join_by_code(race: Race, player_pk: int, nickname: str = "") -> Race:
    """A seat in the race itself or, if its match has set rounds, in whichever comes next."""
    if race.match.has_set_rounds:
        return join(latest_round(race), player_pk, nickname)
    lobby.join(race.pk, player_pk, nickname)
    return race


def _was_followed(race: Race) -> bool:
    """Whether a later round has opened, which can happen while waiting for the lock."""
    return present_round(race).pk != race.pk


def _queue(race: Race, player_pk: int, nickname: str) -> None:
    player = lobby.admit(race, player_pk)
    if not race.takes_latecomers or race.phase is Phase.EXPIRED:
        raise Refused(ErrorCode.MATCH_OVER, "no round is left to join")
    others = unseated_latecomers(race).exclude(player=player)
    if race.seats.exclude(player=player).count() + others.count() >= race.capacity:
        raise Refused(ErrorCode.ROOM_FULL, "every seat is taken")
    name = Roster(race).name(player, nickname)
    race.latecomers.get_or_create(player=player, defaults={"nickname": name})


def open_next_round(race_pk: int, player_pk: int, *, new_match: bool = False) -> Race:
    """The same terms on a fresh deal: the next round, or a `new_match` once this one is over.

    Once there is one, anyone who asks is given that.
    """
    with changing(race_pk) as race:
        if race.phase is not Phase.FINISHED:
            raise Refused(ErrorCode.NOT_FINISHED, "the race has not finished")
        if opened := following(race):
            return opened
        if race.final and not (new_match and race.format.can_play_again):
            raise Refused(ErrorCode.MATCH_OVER, "that was the last round")
        seats = list(race.seats.select_related("player", "ghost", "game__result"))
        present = attendance.count(race).seats
        _require_right_to_open(race, seats, present, player_pk)
        staying = [seat.player_id for seat in seats if _stays(race, seat, present, player_pk)]
        late = race.latecomers.values_list("player_id", flat=True)
        banned = banned_from(race.pk)
        players = [pk for pk in (*staying, *late) if pk and pk not in banned]
        hosting = race.format.shared_start and attendance.has_host(race, seats, present)
        host = User.objects.get(pk=race.host_id if hosting and race.host_id else player_pk)
        opened = lifecycle.arrange(
            host,
            replace(Terms.of(race), host_plays=host.pk in players),
            race_format=type(race.format) if race.format.carries_over else None,
            rivals=players,
            after=race,
        )
        race.latecomers.all().delete()
        for banned_pk in banned:
            opened.bans.create(player_id=banned_pk)
        if (away := _away_host(race, seats, players)) and away not in (host.pk, *banned):
            opened.away_host_id = away
            opened.save(update_fields=["away_host"])
        bots = [seat.ghost.bot for seat in seats if seat.ghost and seat.ghost.bot]
        round_opened.send(sender=Race, race=opened, previous=race, bots=bots)
        return opened


def _away_host(race: Race, seats: list[Seat], staying: list[int]) -> int | None:
    """The host who gets the next round back on returning. One who lost their seat does not."""
    host = race.away_host_id or race.host_id
    left = host not in staying and any(seat.player_id == host for seat in seats)
    return host if race.format.shared_start and not left else None


def _require_right_to_open(
    race: Race, seats: list[Seat], present: frozenset[int], player_pk: int
) -> None:
    """In a match of set rounds only the host opens the next, unless the host has gone."""
    if player_pk == race.host_id:
        return
    if all(seat.player_id != player_pk for seat in seats):
        raise Refused(ErrorCode.NOT_SEATED, "only a racer can ask for a rematch")
    if race.match.has_set_rounds and not race.final and race.host_id:
        lately = race.ended_at and race.ended_at > timezone.now() - lifecycle.HOST_ABSENCE
        if lately or attendance.has_host(race, seats, present):
            raise Refused(ErrorCode.HOST_ONLY, "the host opens the next round")


def _stays(race: Race, seat: Seat, present: frozenset[int], asker: int) -> bool:
    """Whether a racer is seated in the next round. In a friendly match, their phone may sleep."""
    if seat.player is None or not seat.player.is_active:
        return False
    if seat.player.is_bot and not race.allow_bots:  # the account became a bot after the race
        return False
    if seat.pk in present or seat.player_id == asker:
        return True
    mid_match = race.match.has_set_rounds and not race.final and not race.rated
    kept_while_away = mid_match or not race.format.shared_start
    return kept_while_away and seat.game is not None and seat.game.result.moves > 0


@transaction.atomic
def close(race_pk: int, player_pk: int) -> None:
    """End the match early. A round under way finishes first, and one in its lobby is dropped."""
    present = present_round(Race.objects.get(pk=race_pk))
    before = next(iter(_round(present.match_id, present.round - 1)), present)
    # Lock the earlier round first, as `open_next_round` does. A first round is its own `before`.
    with changing(before.pk), changing(present.pk) as race:
        lobby.require_host(race, player_pk)
        if race.ended_at is None or not _was_followed(race):
            race.format.close(race)
            race.latecomers.all().delete()
            race.match.last_round = before.round if race.phase is Phase.EXPIRED else race.round
            race.match.save(update_fields=["last_round"])
            return
    close(race_pk, player_pk)  # another round was opened while this waited for the lock
