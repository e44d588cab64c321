"""Rematches: one pointer from a finished race to the next, which the whole room follows."""

from collections import Counter

from django.db.models import Q

from game.accounts.models import User
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import attendance
from game.races.locking import changing
from game.races.models import Race, Seat
from game.races.opening import Terms, create_race


def open_rematch(race_pk: int, player_pk: int) -> Race:
    """The same terms on a fresh deal, with a seat for every racer who is still in the room.

    Once there is one, anyone who asks is given that. Raises `Refused`.
    """
    with changing(race_pk) as race:
        if race.phase is not Phase.FINISHED:
            raise Refused(ErrorCode.NOT_FINISHED, "the race has not finished")
        if race.rematch and race.rematch.phase is not Phase.EXPIRED:
            return race.rematch
        seats = list(race.seats.exclude(player=None))
        if all(seat.player_id != player_pk for seat in seats):
            raise Refused(ErrorCode.NOT_SEATED, "only a racer can ask for a rematch")
        present = attendance.count(race).seats
        players = [s.player_id for s in seats if s.pk in present or s.player_id == player_pk]
        host = User.objects.get(
            pk=race.host_id if race.host_id and race.host_id in players else player_pk
        )
        race.rematch = create_race(_terms_of(race), host=host, series=race.series_id or race.pk)
        for player in players:
            race.rematch.seats.create(player_id=player)
        for ban in race.bans.all():
            race.rematch.bans.create(player_id=ban.player_id)
        return race.rematch


def series_wins(race: Race) -> Counter[int]:
    """How many races of the series each player has won, up to this one."""
    first = race.series_id or race.pk
    races = Race.objects.filter(Q(pk=first) | Q(series=first), pk__lte=race.pk)
    winners = Seat.objects.filter(race__in=races, place=1).exclude(player=None)
    winners = winners.exclude(game__outcome=Game.Outcome.FORFEITED)  # first only if all forfeit
    return Counter(winners.values_list("player_id", flat=True))


def _terms_of(race: Race) -> Terms:
    return Terms(
        suits=race.deal.suits,
        time_limit=race.time_limit,
        rated=race.rated,
        public=race.public,
        fair_undo=race.fair_undo,
        hints=race.hints,
        capacity=race.capacity,
    )
