"""Rematches: one pointer from a finished race to the next, which the whole room follows."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from django.db.models import Q
from django.dispatch import Signal

from game.accounts.models import User
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance, lifecycle
from game.races.locking import changing
from game.races.models import Race, Seat
from game.races.terms import Terms

# Sent with the new `race` and the levels of the last one's `bots`, inside its transaction.
rematch_opened = Signal()


def open_rematch(race_pk: int, player_pk: int) -> Race:
    """The same terms on a fresh deal, with a seat for every racer who is still in the room.

    Once there is one, anyone who asks is given that. Raises `Refused`.
    """
    with changing(race_pk) as race:
        if race.phase is not Phase.FINISHED:
            raise Refused(ErrorCode.NOT_FINISHED, "the race has not finished")
        if race.rematch and race.rematch.phase is not Phase.EXPIRED:
            return race.rematch
        seats = list(race.seats.select_related("ghost"))
        if all(seat.player_id != player_pk for seat in seats):
            raise Refused(ErrorCode.NOT_SEATED, "only a racer can ask for a rematch")
        present = attendance.count(race).seats
        staying = (seat for seat in seats if seat.pk in present or seat.player_id == player_pk)
        players = [seat.player_id for seat in staying if seat.player_id]
        host = User.objects.get(pk=race.host_id if race.host_id in players else player_pk)
        first = race.series_id or race.pk
        race.rematch = lifecycle.arrange(host, Terms.of(race), rivals=players, series=first)
        for ban in race.bans.all():
            race.rematch.bans.create(player_id=ban.player_id)
        bots = [seat.ghost.bot for seat in seats if seat.ghost and seat.ghost.bot]
        rematch_opened.send(sender=Race, race=race.rematch, bots=bots)
        return race.rematch


def wins_by_seat(race: Race, seats: list[Seat]) -> Counter[int]:
    """How many races of the series the holder of each of its seats has won, up to this one."""
    if race.series_id:
        earlier = Race.objects.filter(
            Q(pk=race.series_id) | Q(series=race.series_id), pk__lt=race.pk
        )
        past = Seat.objects.filter(Q(place=1) | Q(ghost__isnull=False), race__in=earlier)
        played = [*past.select_related("game__result", "ghost__result"), *seats]
    else:
        played = seats
    wins = Counter(holder for seat, holder in _holders(played) if seat.won)
    return Counter({seat.pk: wins[holder] for seat, holder in _holders(seats)})


def _holders(seats: Iterable[Seat]) -> Iterator[tuple[Seat, Hashable]]:
    """From race to race, a room's second easy bot is the same rival."""
    bots: Counter[tuple[int, str]] = Counter()
    for seat in seats:
        if seat.player_id:
            yield seat, seat.player_id
        elif seat.ghost and (level := seat.ghost.bot):
            bots[seat.race_id, level] += 1
            yield seat, (level, bots[seat.race_id, level])
